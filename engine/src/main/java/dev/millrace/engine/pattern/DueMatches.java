package dev.millrace.engine.pattern;

import dev.millrace.engine.operator.Timer;
import dev.millrace.state.PagedMap;
import dev.millrace.state.Single;
import dev.millrace.state.bytes.ByteReader;
import dev.millrace.state.bytes.ByteWriter;
import dev.millrace.state.bytes.Bytes;
import dev.millrace.state.bytes.RowCodec;
import org.jspecify.annotations.Nullable;

/**
 * The matches of one instant, where they are not found in the order of their publishing. They are
 * sorted in the store, since they may be more than a transaction can hold, and are gone when the
 * instant is over. The rows that ONCE uses up meanwhile sort after them.
 */
final class DueMatches {
  private static final int MATCHES = 0;
  private static final int USED = 1;

  private final Single<PagedMap> entries;
  private final RowCodec[] codecs;

  DueMatches(Single<PagedMap> entries, RowCodec[] codecs) {
    this.entries = entries;
    this.codecs = codecs;
  }

  /** The instant at which they are due; {@link Timer#NEVER} if there are none. */
  long instant() {
    PagedMap map = entries.get();
    return map.isEmpty() ? Timer.NEVER : map.first().readKey().readSortableLong();
  }

  void add(long instant, @Nullable Candidate[] match) {
    ByteWriter value = new ByteWriter();
    for (int alias = 0; alias < match.length; alias++) {
      Candidate candidate = match[alias];
      value.writeCount(candidate == null ? 0 : candidate.number() + 1);
      if (candidate != null) {
        value.writeBytes(candidate.age());
        value.writeSigned(candidate.time());
        codecs[alias].write(candidate.row(), value);
      }
    }
    entries.edit().put(key(instant, MATCHES, Candidate.orderOf(match)), value.toBytes());
  }

  /** Takes the next entry, and gives it if it is a match of rows that are not used up. */
  @Nullable Candidate @Nullable [] poll(long instant) {
    PagedMap.Item item = entries.get().first();
    byte[] key = item.key();
    ByteReader value = new ByteReader(item.value());
    entries.edit().remove(key);
    if (key[Long.BYTES] == USED) {
      return null;
    }
    @Nullable Candidate[] match = new Candidate[codecs.length];
    for (int alias = 0; alias < match.length; alias++) {
      long number = value.readCount() - 1;
      if (number >= 0) {
        byte[] age = value.readBytes();
        if (entries.get().count(key(instant, USED, age)) > 0) {
          return null;
        }
        long time = value.readSigned();
        match[alias] = new Candidate(codecs[alias].read(value).at(time), number, age);
      }
    }
    return match;
  }

  void use(long instant, Candidate candidate) {
    entries.edit().put(key(instant, USED, candidate.age()), Bytes.EMPTY);
  }

  private static byte[] key(long instant, int section, byte[] rest) {
    ByteWriter key = new ByteWriter();
    key.writeSortableLong(instant);
    key.writeByte(section);
    key.writeRaw(rest);
    return key.toBytes();
  }
}
