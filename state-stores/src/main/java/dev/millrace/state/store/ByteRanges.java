package dev.millrace.state.store;

/** Entries in the unsigned order of their keys. */
public interface ByteRanges {
  /** The entries with {@code from <= key < to}, as they are now: later writes do not show. */
  Cursor scan(byte[] from, byte[] to);

  /** A walk over entries. It starts before the first. */
  interface Cursor extends AutoCloseable {
    /** Moves to the next entry, and says whether there is one. */
    boolean next();

    byte[] key();

    byte[] value();

    @Override
    void close();
  }
}
