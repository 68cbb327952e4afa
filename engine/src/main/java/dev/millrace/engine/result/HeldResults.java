package dev.millrace.engine.result;

import dev.millrace.engine.operator.OperatorContext;
import dev.millrace.engine.operator.Phase;
import dev.millrace.engine.operator.Timer;
import dev.millrace.engine.relation.Arrangement;
import dev.millrace.state.Codec;
import dev.millrace.state.PagedMap;
import dev.millrace.state.Single;
import dev.millrace.state.bytes.ByteReader;
import dev.millrace.state.bytes.ByteWriter;
import dev.millrace.state.bytes.Bytes;
import java.util.Arrays;
import java.util.function.BiConsumer;

/**
 * DISTINCT, ORDER BY and LIMIT over the results of a timer, which may be more than the heap or a
 * transaction can hold. They are sorted in the store, and leave in pieces as the last step of the
 * operator's turn.
 *
 * <p>A key is the instant, the position of the timer that made the result, a section, and the rest.
 * Taking the least key over and over thus publishes a timer's results in order, and then clears
 * away what DISTINCT and LIMIT had to remember about them.
 */
final class HeldResults {
  private static final int LAST_STEP = 0xFFFF;

  private static final int RESULTS = 0;
  private static final int SEEN_ROWS = 1;
  private static final int LIMIT_COUNTS = 2;

  private final Arrangement arrangement;
  private final OperatorContext context;
  private final Phase phase;
  private final Single<PagedMap> entries;
  private final Codec<Result> results;
  private final BiConsumer<Result, byte[]> arranged;
  private final Timer timer;

  HeldResults(
      Arrangement arrangement,
      OperatorContext context,
      Phase phase,
      Single<PagedMap> entries,
      Codec<Result> results,
      BiConsumer<Result, byte[]> arranged) {
    this.arrangement = arrangement;
    this.context = context;
    this.phase = phase;
    this.entries = entries;
    this.results = results;
    this.arranged = arranged;
    timer = context.timer(phase, LAST_STEP, time -> release());
    timer.set(earliest());
  }

  /** Takes a result of the timer that is firing. */
  void hold(Result result, byte[] order) {
    long instant = context.trigger().now() + (phase == Phase.CLOSE ? 1 : 0);
    ByteWriter batch = new ByteWriter();
    batch.writeSortableLong(instant);
    batch.writeBytes(context.age());
    byte[] prefix = batch.toBytes();
    PagedMap map = entries.edit();
    if (arrangement.isDistinct()
        && map.add(key(prefix, SEEN_ROWS, arrangement.distinctKey(result.row())), 1) > 1) {
      return;
    }
    ByteWriter value = new ByteWriter();
    results.write(result, value);
    map.put(key(prefix, RESULTS, Bytes.concat(result.sortKey(), order)), value.toBytes());
    timer.setNoLaterThan(instant);
  }

  private void release() {
    for (int i = 0; i < OutputRule.PIECE && !entries.get().isEmpty(); i++) {
      PagedMap.Item item = entries.get().first();
      entries.edit().remove(item.key());
      ByteReader key = new ByteReader(item.key(), Long.BYTES);
      key.skip(key.readSize());
      byte[] prefix = Arrays.copyOf(item.key(), key.offset());
      if (key.readByte() == RESULTS) {
        Result result = results.read(new ByteReader(item.value()));
        if (isWithinLimit(prefix, result)) {
          arranged.accept(result, item.key());
        }
      }
    }
    timer.set(earliest());
  }

  private boolean isWithinLimit(byte[] prefix, Result result) {
    return !arrangement.isLimited()
        || arrangement.keeps(
            entries.edit().add(key(prefix, LIMIT_COUNTS, result.limitKey()), 1) - 1);
  }

  private long earliest() {
    PagedMap map = entries.get();
    return map.isEmpty() ? Timer.NEVER : new ByteReader(map.first().key()).readSortableLong();
  }

  private static byte[] key(byte[] prefix, int section, byte[] rest) {
    ByteWriter key = new ByteWriter(prefix.length + 1 + rest.length);
    key.writeRaw(prefix);
    key.writeByte(section);
    key.writeRaw(rest);
    return key.toBytes();
  }
}
