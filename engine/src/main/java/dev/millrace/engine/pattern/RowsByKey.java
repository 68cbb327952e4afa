package dev.millrace.engine.pattern;

import dev.millrace.engine.expression.ExpressionCompiler;
import dev.millrace.engine.expression.KeyMaker;
import dev.millrace.engine.expression.Scope;
import dev.millrace.model.pattern.Finding;
import dev.millrace.state.PagedMap;
import dev.millrace.state.bytes.ByteWriter;
import org.jspecify.annotations.Nullable;

/** Finds the stored rows of an alias whose key equals values of the rows in a scope. */
final class RowsByKey {
  final int alias;
  final AliasRows rows;
  private final int index;
  private final KeyMaker values;
  private final ByteWriter key = new ByteWriter();

  RowsByKey(Finding.Reach reach, AliasRows[] stored, ExpressionCompiler compiler) {
    alias = reach.alias();
    rows = stored[alias];
    index = reach.index();
    values = compiler.key(reach.key());
  }

  /** Null if there are none, as with a NULL among the values. */
  @Nullable PagedMap find(Scope scope) {
    key.clear();
    return values.write(scope, key) ? rows.bucket(index, key) : null;
  }
}
