package dev.millrace.connectors.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.fasterxml.jackson.core.io.NumberOutput;
import dev.millrace.model.Column;
import dev.millrace.model.Micros;
import dev.millrace.model.Row;
import dev.millrace.model.Schema;
import dev.millrace.model.Type;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class JsonEncoderTest {
  private static final Schema SCHEMA =
      Schema.of(
          new Column("say \"x\"", Type.STRING),
          new Column("n", Type.LONG),
          new Column("at", Type.TIMESTAMP),
          new Column("nothing", Type.FLOAT));

  @Test
  void writesEveryColumn() {
    assertThat(new JsonEncoder(SCHEMA).encode(row("é\t\"")))
        .asString(UTF_8)
        .isEqualTo(
            """
            {"say \\"x\\"":"é\\t\\"","n":-5,"at":"1970-01-01T00:00:00Z","nothing":null}\
            """);
  }

  @Test
  void writesRowsLargerThanItsBuffer() {
    String text = "x".repeat(100_000);
    JsonEncoder encoder = new JsonEncoder(SCHEMA);

    assertThat(new JsonDecoder(SCHEMA).decode(encoder.encode(row(text))).getString(0))
        .isEqualTo(text);
    assertThat(encoder.encodeValues(row("a"))).asString(UTF_8).startsWith("[\"a\",-5,");
  }

  @Test
  void writesOneKeyColumnAsTextAndSeveralAsAnArray() {
    assertThat(key(0)).isEqualTo("a\"b");
    assertThat(key(1)).isEqualTo("-5");
    assertThat(key(2)).isEqualTo("1970-01-01T00:00:00Z");
    assertThat(key(3)).isEqualTo("null");
    assertThat(key(1, 0, 3)).isEqualTo("[-5,\"a\\\"b\",null]");
  }

  @Test
  void writesShortestDoublesAndTimesAsInstantDoes() {
    JsonEncoder encoder =
        new JsonEncoder(Schema.of(new Column("x", Type.FLOAT), new Column("t", Type.TIMESTAMP)));
    Random random = new Random(1);
    for (int i = 0; i < 50_000; i++) {
      double value = (random.nextLong() >> random.nextInt(64)) / Math.pow(10, random.nextInt(12));
      long time = (random.nextLong() >> random.nextInt(64)) / 1_000_000 * PowersOfTen.asLong(i % 7);
      Row row = new Row(2);
      row.setDouble(0, value);
      row.setLong(1, time);

      assertThat(new String(encoder.encodeValues(row), UTF_8))
          .isEqualTo(
              "[" + NumberOutput.toString(value, true) + ",\"" + Micros.toInstant(time) + "\"]");
    }
  }

  @Test
  void writesShortAndLongTextAsJacksonQuotesIt() {
    JsonEncoder encoder = new JsonEncoder(Schema.of(SCHEMA.column(0)));
    String unusual = "\"\\\n\0\u007fé€\ud83d\ude00";
    Random random = new Random(1);
    for (int i = 0; i < 20_000; i++) {
      char[] text = new char[random.nextInt(60)];
      for (int at = 0; at < text.length; at++) {
        text[at] =
            random.nextInt(40) == 0
                ? unusual.charAt(random.nextInt(unusual.length()))
                : (char) ('a' + random.nextInt(26));
      }
      String quoted = new String(JsonStringEncoder.getInstance().quoteAsString(new String(text)));

      assertThat(encoder.encodeValues(row(new String(text))))
          .isEqualTo(("[\"" + quoted + "\"]").getBytes(UTF_8));
    }
  }

  private static String key(Integer... columns) {
    return new String(new KeyEncoder(SCHEMA, List.of(columns)).encode(row("a\"b")), UTF_8);
  }

  private static Row row(String text) {
    Row row = new Row(SCHEMA.size());
    row.setObject(0, text);
    row.setLong(1, -5);
    row.setLong(2, 0);
    return row;
  }
}
