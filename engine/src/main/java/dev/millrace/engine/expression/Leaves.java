package dev.millrace.engine.expression;

import dev.millrace.model.Row;
import dev.millrace.model.Type;
import dev.millrace.model.expression.Expression;
import org.jspecify.annotations.Nullable;

/** The nodes that have no operands. */
final class Leaves {
  private Leaves() {}

  /** Holds its value from the start. */
  static final class Constant extends Evaluator {
    final boolean present;

    Constant(Expression.Constant constant) {
      super(constant.type());
      Row row = new Row(1);
      row.setBoxed(0, type, constant.boxed());
      present = load(row, 0);
    }

    @Override
    boolean evaluate(Scope scope) {
      return present;
    }
  }

  /** A column of a source's row. */
  static final class Field extends Evaluator {
    final int source;
    final int column;

    Field(Expression.Field field) {
      super(field.type());
      source = field.source();
      column = field.column();
    }

    @Override
    boolean evaluate(Scope scope) {
      return load(scope.source(source), column);
    }

    @Override
    void fill(Scope scope, Row target, int targetColumn) {
      copy(scope.source(source), column, target, targetColumn);
    }
  }

  /** A value that the operator has worked out. */
  static final class Slot extends Evaluator {
    private final Expression.Area area;
    private final int index;

    Slot(Expression.Slot slot) {
      super(slot.type());
      area = slot.area();
      index = slot.index();
    }

    @Override
    boolean evaluate(Scope scope) {
      return load(scope.area(area), index);
    }

    @Override
    void fill(Scope scope, Row target, int column) {
      copy(scope.area(area), index, target, column);
    }
  }

  /** GETTIMESTAMP. */
  static final class RowTime extends Evaluator {
    private final int source;

    RowTime(int source) {
      super(Type.TIMESTAMP);
      this.source = source;
    }

    @Override
    boolean evaluate(Scope scope) {
      Row row = scope.source(source);
      if (row == null) {
        return false;
      }
      bits = row.time();
      return true;
    }
  }

  /** NOW. */
  static final class Now extends Evaluator {
    Now() {
      super(Type.TIMESTAMP);
    }

    @Override
    boolean evaluate(Scope scope) {
      bits = scope.trigger().now();
      return true;
    }
  }

  /** RANDOM: from 0 to below 1. */
  static final class Random extends Evaluator {
    Random() {
      super(Type.FLOAT);
    }

    @Override
    boolean evaluate(Scope scope) {
      Row key = scope.area(Expression.Area.KEY);
      long random = key == null ? scope.trigger().nextRandom() : scope.trigger().nextRandom(key);
      bits = Double.doubleToRawLongBits((random >>> 11) * 0x1p-53);
      return true;
    }
  }

  private static void copy(@Nullable Row from, int fromColumn, Row target, int column) {
    if (from == null) {
      target.setNull(column);
    } else {
      target.copy(column, from, fromColumn);
    }
  }
}
