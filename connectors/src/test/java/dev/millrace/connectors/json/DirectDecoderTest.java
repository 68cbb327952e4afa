package dev.millrace.connectors.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import dev.millrace.connectors.UnreadableException;
import dev.millrace.connectors.field.RecordLayout;
import dev.millrace.model.Row;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Fuzzes the two decoders against each other. {@code -Drecords=N} makes the run longer. */
class DirectDecoderTest {
  private static final int RECORDS = Integer.getInteger("records", 20_000);

  static Stream<RecordLayout> layouts() {
    List<Integer> all = List.of(0, 1, 2, 3, 4, 5, 6, 7);
    int time = RandomRecords.SCHEMA.indexOf("aTimestamp");
    return Stream.of(
        new RecordLayout(RandomRecords.SCHEMA, all, -1, null),
        new RecordLayout(RandomRecords.SCHEMA, List.of(), time, null),
        new RecordLayout(RandomRecords.SCHEMA, List.of(1, 4), time, "seconds"),
        new RecordLayout(RandomRecords.SCHEMA, all, time, "nanos"));
  }

  @ParameterizedTest
  @MethodSource("layouts")
  void readsMostReadableRecordsAndAlwaysAsJacksonDoes(RecordLayout layout) {
    RandomRecords records = new RandomRecords(layout.usedColumns().size() + layout.timeColumn());
    DirectDecoder direct = new DirectDecoder(layout);
    GeneralDecoder general = new GeneralDecoder(layout);
    int readable = 0;
    int readDirectly = 0;
    for (int i = 0; i < RECORDS; i++) {
      byte[] record = records.next();
      Row expected = decodeOrNull(general, record);
      Row actual = direct.decode(record);
      if (actual != null && (expected == null || !actual.sameValues(expected))) {
        fail("the decoders differ on %s", new String(record, UTF_8));
      }
      readable += expected == null ? 0 : 1;
      readDirectly += actual == null ? 0 : 1;
    }

    assertThat(readable).isBetween(RECORDS / 4, RECORDS * 3 / 4);
    assertThat(readDirectly).isGreaterThan(readable * 3 / 4);
  }

  private static Row decodeOrNull(GeneralDecoder decoder, byte[] record) {
    try {
      return decoder.decode(record);
    } catch (UnreadableException e) {
      return null;
    }
  }
}
