package dev.millrace.engine.expression;

import dev.millrace.model.Row;
import dev.millrace.model.Type;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One node of a compiled expression. It leaves its value in its own fields, where its parent reads
 * it, so nothing is boxed. No node is entered twice at once: see {@link Routine} for recursion.
 */
abstract class Evaluator implements Condition {
  final Type type;

  /** The latest value, as {@link Row#getLong} holds it, unless its type is an object's. */
  long bits;

  /** The latest STRING or BLOB. */
  @Nullable Object object;

  Evaluator(Type type) {
    this.type = type;
  }

  /** Computes the value, and says whether there is one rather than NULL. */
  abstract boolean evaluate(Scope scope);

  @Override
  public boolean holds(Scope scope) {
    return evaluate(scope) && bits != 0;
  }

  /** Computes the value into a column. */
  void fill(Scope scope, Row target, int column) {
    store(evaluate(scope), target, column);
  }

  /** Puts the latest value into a column. */
  final void store(boolean present, Row target, int column) {
    if (!present) {
      target.setNull(column);
    } else if (object != null) {
      target.setObject(column, object);
    } else {
      target.setLong(column, bits);
    }
  }

  final double asDouble() {
    return Double.longBitsToDouble(bits);
  }

  final String asText() {
    return (String) Objects.requireNonNull(object);
  }

  final byte[] asBlob() {
    return (byte[]) Objects.requireNonNull(object);
  }

  /** Takes the value of a column, and says whether there is one. */
  final boolean load(@Nullable Row row, int column) {
    if (row == null || row.isNull(column)) {
      return false;
    }
    if (type.isObject()) {
      object = row.getObject(column);
    } else {
      bits = row.getLong(column);
    }
    return true;
  }

  /** Takes the latest value of another node of the same form. Always true, to be returned. */
  final boolean take(Evaluator other) {
    bits = other.bits;
    object = other.object;
    return true;
  }

  /** Takes a BOOLEAN. Always true, to be returned. */
  final boolean answer(boolean value) {
    bits = value ? 1 : 0;
    return true;
  }
}
