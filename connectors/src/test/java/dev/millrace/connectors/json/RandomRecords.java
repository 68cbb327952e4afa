package dev.millrace.connectors.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.model.Column;
import dev.millrace.model.Schema;
import dev.millrace.model.Type;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Records with a column of each type: mostly sound, some odd, and some damaged. */
final class RandomRecords {
  static final Schema SCHEMA =
      new Schema(Arrays.stream(Type.values()).map(t -> new Column("a" + t, t)).toList());

  private static final String[] TEXT_PIECES =
      "a|Z|7| |abcdefg|é|€|😀|\u007f|\\n|\\\"|\\\\|\\/|\\u0000|\\u00E9|\\ud83d\\ude00|}|,"
          .split("\\|");
  private static final String[] ODD_VALUES =
      ("null true 0 -0 -0.0 1e400 1E+2 1e-400 2147483647 2147483648 -2147483648 0.1e1 1. .5 -"
              + " 9223372036854775807 9223372036854775808 999999999999999 9007199254740993 00"
              + " 9223372036854775 \"12\" \"true\" \"null\" \"\" \"\\ud800\" \"\\udc00\" [] {}"
              + " \"2016-02-29T23:59:60Z\" \"2015-02-29T00:00:00Z\" \"0000-01-01T24:00:00Z\""
              + " \"2015-09-12T00:47:00.Z\" \"2015-09-12T00:47Z\" \"2015-09-12T00:47:00+01:00\"")
          .split(" ");
  private static final byte[] DAMAGE = "\"\\{}[],:0159-+.eEunZ \t\n\0\f".getBytes(UTF_8);

  private final Random random;

  RandomRecords(long seed) {
    random = new Random(seed);
  }

  byte[] next() {
    List<String> fields = new ArrayList<>();
    for (Column column : SCHEMA.columns()) {
      for (int copies = rarely() ? random.nextInt(3) : 1; copies > 0; copies--) {
        String name = rarely() ? column.name().toUpperCase(Locale.ROOT) : column.name();
        fields.add(field('"' + name + '"', rarely() ? anyValue(0) : value(column.type())));
      }
      if (random.nextInt(8) == 0) {
        fields.add(field(text(), anyValue(0)));
      }
    }
    if (rarely()) {
      Collections.shuffle(fields, random);
    }
    byte[] record = (space() + "{" + String.join(",", fields) + "}" + space()).getBytes(UTF_8);
    return random.nextInt(3) == 0 ? damage(record) : record;
  }

  private byte[] damage(byte[] record) {
    int place = random.nextInt(record.length);
    if (random.nextInt(8) == 0) {
      return Arrays.copyOf(record, place);
    }
    record[place] =
        random.nextBoolean() ? DAMAGE[random.nextInt(DAMAGE.length)] : (byte) random.nextInt();
    return record;
  }

  private String field(String name, String value) {
    return space() + name + space() + ":" + space() + value + space();
  }

  private String value(Type type) {
    return switch (type) {
      case BOOLEAN -> String.valueOf(random.nextBoolean());
      case INTEGER -> String.valueOf(random.nextInt() >> random.nextInt(32));
      case LONG -> wholeNumber();
      case FLOAT ->
          random.nextBoolean()
              ? wholeNumber() + "." + (random.nextInt(Integer.MAX_VALUE) >> random.nextInt(32))
              : String.valueOf(random.nextGaussian() * Math.pow(10, random.nextInt(60) - 30));
      case STRING -> text();
      case TIMESTAMP -> random.nextInt(4) == 0 ? wholeNumber() : '"' + instant().toString() + '"';
      case INTERVAL -> "\"PT" + random.nextInt(100) + "S\"";
      case BLOB -> "\"AQID\"";
    };
  }

  private Instant instant() {
    long seconds = random.nextBoolean() ? random.nextInt(90) : random.nextInt() * 25L;
    long step = PowersOfTen.asLong(3 * random.nextInt(4));
    return Instant.ofEpochSecond(seconds, random.nextInt(1_000_000_000) / step * step);
  }

  private String wholeNumber() {
    return String.valueOf(random.nextLong() >> random.nextInt(64));
  }

  private String anyValue(int depth) {
    return switch (random.nextInt(depth < 3 ? 5 : 3)) {
      case 0 -> ODD_VALUES[random.nextInt(ODD_VALUES.length)];
      case 1, 2 -> value(SCHEMA.column(random.nextInt(SCHEMA.size())).type());
      case 3 -> several(Stream.generate(() -> space() + anyValue(depth + 1)), ",", "[", "]");
      default -> several(Stream.generate(() -> field(text(), anyValue(depth + 1))), ",", "{", "}");
    };
  }

  private String text() {
    return several(
        Stream.generate(() -> TEXT_PIECES[random.nextInt(TEXT_PIECES.length)]), "", "\"", "\"");
  }

  private String several(Stream<String> parts, String between, String before, String after) {
    return parts.limit(random.nextInt(5)).collect(Collectors.joining(between, before, after));
  }

  private String space() {
    return rarely() ? " \n\t\r".substring(random.nextInt(4)) : "";
  }

  private boolean rarely() {
    return random.nextInt(25) == 0;
  }
}
