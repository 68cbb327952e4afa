package dev.millrace.engine.aggregate;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.millrace.model.Row;
import dev.millrace.model.expression.AggregateCall;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.text.Intervals;
import dev.millrace.model.text.Timestamps;
import dev.millrace.state.PagedMap;
import dev.millrace.state.bytes.ByteReader;
import dev.millrace.state.bytes.ByteWriter;
import dev.millrace.state.bytes.KeyCodec;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/**
 * APPROX_TOP_K, by the Space-Saving algorithm: when all counters are in use, a new value takes over
 * the lowest and adds one. The result depends on the order of the rows, which is always oldest
 * first. Where rows can leave, every value has a counter and the counts are exact.
 */
final class FrequentValues implements Accumulator {
  private static final JsonFactory JSON = new JsonFactory();

  private final Argument value;
  private final long shown;
  private final long counters;
  private final int longest;

  /** Each value with its count. */
  private final Layout.Part<PagedMap> counts;

  /** The negated count and the value of each, so that the most frequent come first. */
  private final Layout.Part<PagedMap> ranking;

  private final ByteWriter key = new ByteWriter();

  FrequentValues(Layout layout, Removal removal, AggregateCall call, Argument value, int longest) {
    this.value = value;
    this.longest = longest;
    shown = setting(call, 1);
    counters = removal == Removal.NEVER ? setting(call, 2) : Long.MAX_VALUE;
    counts = layout.map();
    ranking = layout.map();
  }

  @Override
  public void add(Accumulators group, Row inputs, Place place) {
    byte[] added = keyOf(inputs);
    long inherited = 0;
    if (counts.open(group).size() == counters && counts.open(group).count(added) == 0) {
      byte[] lowest = ranking.open(group).last().key();
      inherited = -new ByteReader(lowest).readSortableLong();
      change(group, Arrays.copyOfRange(lowest, Long.BYTES, lowest.length), -inherited);
    }
    change(group, added, inherited + 1);
  }

  @Override
  public void remove(Accumulators group, Row inputs, Place place) {
    change(group, keyOf(inputs), -1);
  }

  @Override
  public Reading reading(AggregateCall call, Failures failures) {
    return (group, results, column) -> {
      PagedMap ranked = ranking.find(group);
      if (ranked == null || ranked.isEmpty()) {
        return;
      }
      String text = describe(ranked);
      if (text.length() > longest) {
        failures.report(
            "the result is longer than " + longest + " characters (the limit record-bytes)");
      } else {
        results.setObject(column, text);
      }
    };
  }

  private void change(Accumulators group, byte[] changed, long by) {
    long count = counts.open(group).add(changed, by);
    if (count != by) {
      ranking.open(group).add(rank(count - by, changed), -1);
    }
    if (count != 0) {
      ranking.open(group).add(rank(count, changed), 1);
    }
  }

  private byte[] rank(long count, byte[] ranked) {
    key.clear();
    key.writeSortableLong(-count);
    key.writeRaw(ranked);
    return key.toBytes();
  }

  private byte[] keyOf(Row inputs) {
    key.clear();
    value.writeKey(inputs, key);
    return key.toBytes();
  }

  /** It stops early once the text is too long. */
  private String describe(PagedMap ranked) {
    StringWriter text = new StringWriter();
    try (JsonGenerator json = JSON.createGenerator(text)) {
      json.writeStartArray();
      PagedMap.Item item = ranked.first();
      for (long i = 0; i < shown && item != null && text.getBuffer().length() <= longest; i++) {
        ByteReader entry = item.readKey();
        long count = -entry.readSortableLong();
        json.writeStartObject();
        json.writeFieldName("value");
        write(KeyCodec.read(entry, List.of(value.type())), json);
        json.writeNumberField("count", count);
        json.writeEndObject();
        item = ranked.next(item);
      }
      json.writeEndArray();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  private void write(Row decoded, JsonGenerator json) throws IOException {
    switch (value.type()) {
      case BOOLEAN -> json.writeBoolean(decoded.getBoolean(0));
      case INTEGER, LONG -> json.writeNumber(decoded.getLong(0));
      case FLOAT -> json.writeNumber(decoded.getDouble(0));
      case STRING -> json.writeString(decoded.getString(0));
      case TIMESTAMP -> json.writeString(Timestamps.format(decoded.getLong(0)));
      case INTERVAL -> json.writeString(Intervals.format(decoded.getLong(0)));
      case BLOB -> json.writeBinary(decoded.getBlob(0));
    }
  }

  private static long setting(AggregateCall call, int index) {
    var constant = (Expression.Constant) call.arguments().get(index);
    return Long.parseLong(Objects.requireNonNull(constant.text()));
  }
}
