package dev.millrace.connectors.field;

/** Decodes bytes that were written with one schema. It belongs to one thread. */
public interface TreeReader {
  /**
   * The tree, as {@link Trees} has it, in the bytes from an offset on.
   *
   * @throws dev.millrace.connectors.UnreadableException if they do not follow the schema
   */
  Object read(byte[] bytes, int offset);
}
