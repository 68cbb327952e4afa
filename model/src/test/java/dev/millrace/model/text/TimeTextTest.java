package dev.millrace.model.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TimeTextTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          2024-02-29T23:15:00.5Z                  | 2024-02-29T23:15:00.500Z
          2024-02-29 23:15                        | 2024-02-29T23:15:00Z
          2024-02-29                              | 2024-02-29T00:00:00Z
          2024/2/9 3:04:05,123456789              | 2024-02-09T03:04:05.123456Z
          20240229T231500Z                        | 2024-02-29T23:15:00Z
          2024-02-29t23:15:00z                    | 2024-02-29T23:15:00Z
          2024-02-29T23:15:00+01                  | 2024-02-29T22:15:00Z
          2024-02-29 23:15:00 -0530               | 2024-03-01T04:45:00Z
          2024-02-29 23:15:00 UTC                 | 2024-02-29T23:15:00Z
          2024-07-01 12:00 america/new_york       | 2024-07-01T16:00:00Z
          2024-07-01 Asia/Tokyo                   | 2024-06-30T15:00:00Z
          2024-10-27T02:30+01:00[Europe/Paris]    | 2024-10-27T01:30:00Z
          Thu, 29 Feb 2024 23:15:00 GMT           | 2024-02-29T23:15:00Z
          1969-12-31 23:59:59.999999              | 1969-12-31T23:59:59.999999Z
          """)
  void readsTheUsualSpellingsOfATimestamp(String text, String iso) {
    assertThat(Timestamps.format(Timestamps.parse(text))).isEqualTo(iso);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "soon",
        "2023-02-29",
        "2024-02-29T",
        "2024-02-29 25:00",
        "2024-02/29",
        "1700000000",
        "2024-02-29 10:30.5",
        "2024-02-29 10:30 Mars/Olympus",
        "+999999999-01-01T00:00:00Z"
      })
  void refusesWhatIsNoTimestamp(String text) {
    assertThatThrownBy(() -> Timestamps.parse(text))
        .isInstanceOf(MalformedTextException.class)
        .hasMessage("'" + text + "' is not a TIMESTAMP");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          seconds             | 1.5                    | 1970-01-01T00:00:01.500Z
          nanos               | 1999                   | 1970-01-01T00:00:00.000001Z
          millis              | -1e-999999999          | 1969-12-31T23:59:59.999999Z
          micros              | 2024-02-29             | 2024-02-29T00:00:00Z
          dd/MMM/yyyy:HH:mm Z | 29/FEB/2024:10:00 +0100 | 2024-02-29T09:00:00Z
          yyyy-MM             | 2024-02                | 2024-02-01T00:00:00Z
          yyyyMMdd            | 20240229               | 2024-02-29T00:00:00Z
          HH:mm               | 10:30                  | 1970-01-01T10:30:00Z
          """)
  void readsAFormat(String format, String text, String iso) {
    assertThat(Timestamps.format(TimestampFormat.of(format).parse(text))).isEqualTo(iso);
  }

  @ParameterizedTest
  @CsvSource({"yyyy-MM-dd, 2023-02-29", "seconds, 1e999999999", "YYYY-MM-dd, 2024-02-29"})
  void refusesWhatAFormatCannotPlace(String format, String text) {
    assertThatThrownBy(() -> TimestampFormat.of(format).parse(text))
        .isInstanceOf(MalformedTextException.class);
  }

  @ParameterizedTest
  @CsvSource({
    "PT1.5S, PT1.5S",
    "-P1D, PT-24H",
    "00:10:30, PT10M30S",
    "36:00, PT36H",
    "2 03:00:00.5, PT51H0.5S",
    "1 hour 30 MIN, PT1H30M",
    "10.5 minutes, PT10M30S",
    "-1 day 01:00, PT-25H",
    "250ms, PT0.25S"
  })
  void readsIntervals(String text, String iso) {
    assertThat(Intervals.format(Intervals.parse(text))).isEqualTo(iso);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "5", "1 month", "00:61", "P1Y", "99999999999 days", "1 hour and"})
  void refusesWhatIsNoInterval(String text) {
    assertThatThrownBy(() -> Intervals.parse(text)).hasMessage("'" + text + "' is not an INTERVAL");
  }

  @Test
  void everyTimeSurvivesItsOwnText() {
    Random random = new Random(1);
    for (int i = 0; i < 5_000; i++) {
      long micros = i == 0 ? Long.MIN_VALUE : random.nextLong() >> random.nextInt(64);
      assertThat(Timestamps.parse(Timestamps.format(micros))).isEqualTo(micros);
      assertThat(Intervals.parse(Intervals.format(micros))).isEqualTo(micros);
    }
  }
}
