package dev.millrace.benchmarks.nexmark;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a query's output comes to, as a digest that does not depend on the order of rows or on how
 * an engine spells its JSON. Numbers count to three decimals, which hold every decimal price.
 */
final class FinalRows {
  /** How many rows there are, and the sum of their hashes. */
  record Digest(long rows, long sum) {}

  private static final JsonFactory JSON = new JsonFactory();

  private final boolean updating;
  private final Map<ByteBuffer, byte[]> latest = new HashMap<>();
  private long rows;
  private long sum;

  /** If the output is updating, only the latest record of each key counts. */
  FinalRows(boolean updating) {
    this.updating = updating;
  }

  void add(byte @Nullable [] key, byte @Nullable [] value) {
    if (updating) {
      latest.compute(
          ByteBuffer.wrap(Objects.requireNonNull(key, "an update has no key")),
          (same, earlier) -> value);
    } else {
      rows++;
      sum += hash(Objects.requireNonNull(value, "a row has no value"));
    }
  }

  Digest digest() {
    return new Digest(
        rows + latest.size(), sum + latest.values().stream().mapToLong(FinalRows::hash).sum());
  }

  private static long hash(byte[] row) {
    long hash = 0;
    try (JsonParser fields = JSON.createParser(row)) {
      fields.nextToken();
      for (String name = fields.nextFieldName(); name != null; name = fields.nextFieldName()) {
        hash += mix(mix(name.hashCode()) + value(fields));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return mix(hash);
  }

  private static long value(JsonParser field) throws IOException {
    JsonToken token = field.nextToken();
    if (token.isNumeric()) {
      return Math.round(field.getDoubleValue() * 1_000);
    }
    char[] text = field.getTextCharacters();
    int start = field.getTextOffset();
    int end = start + field.getTextLength();
    long hash = token.id();
    for (int i = start, last = significantEnd(text, start, end); i < last; i++) {
      hash = (hash ^ text[i]) * 0x100000001b3L;
    }
    return hash;
  }

  /** A time in ISO 8601 may or may not have its Z, and zeros at the end of its fraction. */
  private static int significantEnd(char[] text, int start, int end) {
    int seconds = start + "2025-01-01T00:00:00".length();
    if (end < seconds || text[start + 4] != '-' || text[start + 10] != 'T') {
      return end;
    }
    while (end > seconds && "Z0.".indexOf(text[end - 1]) >= 0) {
      end--;
    }
    return end;
  }

  /** The last step of SplitMix64, after which sums of hashes do not cancel. */
  private static long mix(long bits) {
    bits = (bits ^ (bits >>> 30)) * 0xbf58476d1ce4e5b9L;
    bits = (bits ^ (bits >>> 27)) * 0x94d049bb133111ebL;
    return bits ^ (bits >>> 31);
  }
}
