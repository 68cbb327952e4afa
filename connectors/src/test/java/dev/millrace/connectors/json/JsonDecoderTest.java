package dev.millrace.connectors.json;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.connectors.UnreadableException;
import dev.millrace.model.Column;
import dev.millrace.model.Micros;
import dev.millrace.model.Row;
import dev.millrace.model.Schema;
import dev.millrace.model.Type;
import dev.millrace.model.plan.Input;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JsonDecoderTest {
  private static final Schema NAMED = Schema.of(new Column("Name", Type.STRING));

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          BOOLEAN   | true                          | true
          BOOLEAN   | "False"                       | false
          INTEGER   | -2147483648                   | -2147483648
          INTEGER   | "42"                          | 42
          INTEGER   | 3.0e2                         | 300
          INTEGER   | null                          | null
          LONG      | -9223372036854775808          | -9223372036854775808
          FLOAT     | 3                             | 3.0
          FLOAT     | "-1.5e-7"                     | -1.5E-7
          FLOAT     | 0.30000000000000004           | 0.30000000000000004
          STRING    | "a\\n\\u00e9\\ud83d\\ude00"   | "a\\né😀"
          STRING    | "null"                        | "null"
          STRING    | 1.50                          | "1.50"
          STRING    | {"a": [1, {}]}                | "{\\"a\\": [1, {}]}"
          TIMESTAMP | "2015-09-12T00:47:00.496Z"    | "2015-09-12T00:47:00.496Z"
          TIMESTAMP | "2015-09-12T02:47:00+02:00"   | "2015-09-12T00:47:00Z"
          TIMESTAMP | "2015-09-12 00:47:00"         | "2015-09-12T00:47:00Z"
          TIMESTAMP | 1500                          | "1970-01-01T00:00:01.500Z"
          TIMESTAMP | "-1500"                       | "1969-12-31T23:59:58.500Z"
          INTERVAL  | "PT1.5S"                      | "PT1.5S"
          BLOB      | "AQID"                        | "AQID"
          """)
  void readsValuesThatFit(Type type, String value, String written) {
    Schema schema = Schema.of(new Column("c", type));

    assertThat(reread(schema, "{\"c\":" + value + "}")).isEqualTo("[" + written + "]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          BOOLEAN   | 1
          BOOLEAN   | "yes please"
          INTEGER   | 2147483648
          INTEGER   | -2147483649
          INTEGER   | 2.5
          INTEGER   | "many"
          INTEGER   | ""
          INTEGER   | true
          INTEGER   | [1]
          LONG      | 9223372036854775808
          LONG      | 1e999999999
          LONG      | 1e-99999999999
          FLOAT     | 1e999
          FLOAT     | "NaN"
          FLOAT     | "Infinity"
          FLOAT     | "1d"
          STRING    | "\\ud83d"
          STRING    | "\\ude00\\ud83d"
          TIMESTAMP | "2015-02-29T00:00:00Z"
          TIMESTAMP | "yesterday"
          TIMESTAMP | 999999999999999999
          TIMESTAMP | 1e999999999
          INTERVAL  | 5
          BLOB      | "not base64!"
          BLOB      | 1234
          """)
  void namesTheColumnAndValueThatDoNotFitThoughNothingUsesThem(Type type, String value) {
    JsonDecoder decoder =
        new JsonDecoder(input(Schema.of(new Column("amount", type)), -1, null), List.of());

    assertThatThrownBy(() -> decoder.decode(("{\"amount\":" + value + "}").getBytes(UTF_8)))
        .isInstanceOf(UnreadableException.class)
        .hasMessageContainingAll("amount", type.name(), value);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ''                        | empty
          hello                     | not JSON
          [1]                       | one JSON object
          null                      | one JSON object
          {"name":"a"               | not JSON
          {"name":"a",}             | not JSON
          {"name":"a"} x            | more follows
          {"name":"a"}{"name":"b"}  | more follows
          {"other":NaN}             | not JSON
          {"other":01}              | not JSON
          """)
  void refusesWhatIsNotOneObject(String record, String reason) {
    assertThatThrownBy(() -> reread(NAMED, record))
        .isInstanceOf(UnreadableException.class)
        .hasMessageContaining(reason)
        .hasMessageNotContainingAny("Feature", "Source");
  }

  @Test
  void refusesBytesThatAreNotUtf8EvenInUnknownFields() {
    JsonDecoder decoder = new JsonDecoder(NAMED);
    for (String bytes : List.of("\u00e9", "\u00c0\u00af", "\u00ed\u00a0\u00bd")) {
      assertThatThrownBy(() -> decoder.decode(("{\"x\":\"" + bytes + "\"}").getBytes(ISO_8859_1)))
          .hasMessageContaining("UTF-8");
    }
    assertThatThrownBy(() -> decoder.decode("{}".getBytes(UTF_16BE)))
        .isInstanceOf(UnreadableException.class);
  }

  @Test
  void limitsNestingTo200() {
    assertThat(reread(NAMED, "{\"x\":" + "[".repeat(199) + "]".repeat(199) + "}"))
        .isEqualTo("[null]");
    assertThatThrownBy(() -> reread(NAMED, "{\"x\":" + "[".repeat(200) + "]".repeat(200) + "}"))
        .hasMessageContainingAll("nested", "200");
  }

  @Test
  void prefersTheExactNameToOneInAnotherCase() {
    assertThat(reread(NAMED, "{\"name\":\"a\"}")).isEqualTo("[\"a\"]");
    assertThat(reread(NAMED, "{\"Name\":\"a\",\"name\":\"b\"}")).isEqualTo("[\"a\"]");
    assertThat(reread(NAMED, "{\"name\":\"\\ud800\",\"Name\":\"b\"}")).isEqualTo("[\"b\"]");
    assertThat(reread(NAMED, "\uFEFF {}\r\n")).isEqualTo("[null]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
                           | 1500                     | 1970-01-01T00:00:01.500Z
          seconds          | 1.000001                 | 1970-01-01T00:00:01.000001Z
          seconds          | "60"                     | 1970-01-01T00:01:00Z
          micros           | 7                        | 1970-01-01T00:00:00.000007Z
          nanos            | 1442018820496000499      | 2015-09-12T00:47:00.496Z
          dd/MM/yyyy HH:mm | "12/09/2015 00:47"       | 2015-09-12T00:47:00Z
          yyyyMMdd         | 20150912                 | 2015-09-12T00:00:00Z
          """)
  void stampsTheRowByTheTimestampFormat(String format, String value, String time) {
    Schema schema = Schema.of(new Column("at", Type.TIMESTAMP), new Column("n", Type.LONG));
    Row row =
        new JsonDecoder(input(schema, 0, format), List.of())
            .decode(("{\"n\":1,\"at\":" + value + "}").getBytes(UTF_8));

    assertThat(Micros.toInstant(row.time())).hasToString(time);
    assertThat(row.isNull(1)).as("the unused column is NULL").isTrue();
  }

  @Test
  void needsATimeInTheTimestampColumn() {
    JsonDecoder decoder =
        new JsonDecoder(input(Schema.of(new Column("at", Type.TIMESTAMP)), 0, null), List.of());

    assertThatThrownBy(() -> decoder.decode("{\"at\":null}".getBytes(UTF_8)))
        .hasMessageContainingAll("column at is null", "TIMESTAMP COLUMN");
    assertThatThrownBy(() -> decoder.decode("{\"x\":1}".getBytes(UTF_8)))
        .hasMessageContaining("column at is missing");
  }

  private static String reread(Schema schema, String record) {
    Row row = new JsonDecoder(schema).decode(record.getBytes(UTF_8));
    return new String(new JsonEncoder(schema).encodeValues(row), UTF_8);
  }

  private static Input input(Schema schema, int timeColumn, String format) {
    Input.Stamp stamp = timeColumn < 0 ? Input.Stamp.RECORD : Input.Stamp.COLUMN;
    Input.Timing timing =
        new Input.Timing(stamp, timeColumn, format, 0, 0, false, false, Long.MAX_VALUE);
    return new Input("S", "S", schema, "p.S", false, List.of(), timing);
  }
}
