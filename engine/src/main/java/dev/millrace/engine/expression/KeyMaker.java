package dev.millrace.engine.expression;

import dev.millrace.state.bytes.ByteWriter;

/** A compiled list of expressions that make a key. */
public interface KeyMaker {
  /** Appends their values as {@code KeyCodec} does, and says whether none of them was NULL. */
  boolean write(Scope scope, ByteWriter out);
}
