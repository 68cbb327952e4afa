package dev.millrace.engine.esl;

import dev.millrace.engine.expression.ExpressionCompiler;
import dev.millrace.engine.expression.KeyMaker;
import dev.millrace.engine.expression.Scope;
import dev.millrace.model.Row;
import dev.millrace.model.Type;
import dev.millrace.model.esl.LocalTable;
import dev.millrace.model.expression.Builtin;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.expression.Expressions;
import dev.millrace.model.query.SearchTerms;
import dev.millrace.state.bytes.ByteReader;
import dev.millrace.state.bytes.ByteWriter;
import dev.millrace.state.bytes.Bytes;
import dev.millrace.state.bytes.KeyCodec;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The part of one index that holds all the rows which a search can find. It may hold more. */
final class IndexRange {
  final int index;

  /** For each leading column that is fixed: its part of the search's key, or else its value. */
  private final List<Fixed> fixed = new ArrayList<>();

  private final List<Type> keyTypes;
  private final boolean whole;
  private final @Nullable KeyMaker lowest;
  private final @Nullable KeyMaker highest;
  private final ByteWriter buffer = new ByteWriter();
  private byte[] from = Bytes.EMPTY;
  private byte[] to = Bytes.EMPTY;

  private record Fixed(int keyPart, @Nullable KeyMaker value) {}

  private IndexRange(
      int index,
      LocalTable.Index declared,
      List<Expression> key,
      List<Expression> filters,
      ExpressionCompiler compiler) {
    this.index = index;
    keyTypes = Expressions.types(key);
    List<Integer> columns = declared.columns();
    for (int column : columns) {
      int part =
          IntStream.range(0, key.size()).filter(i -> is(key.get(i), column)).findFirst().orElse(-1);
      KeyMaker value = part >= 0 ? null : bound(filters, column, Builtin.EQUAL, compiler);
      if (part < 0 && value == null) {
        break;
      }
      fixed.add(new Fixed(part, value));
    }
    whole = fixed.size() == columns.size();
    boolean ranges = declared.ordered() && !whole;
    lowest = ranges ? bound(filters, columns.get(fixed.size()), Builtin.GREATER, compiler) : null;
    highest = ranges ? bound(filters, columns.get(fixed.size()), Builtin.LESS, compiler) : null;
    if (!declared.ordered() && !whole) {
      fixed.clear();
    }
  }

  /**
   * The range that is likely to be narrowest, if any index helps.
   *
   * @param key what the search is given values for, over the table's row as source 0
   * @param filters conjuncts that its rows must satisfy, over the same
   */
  static @Nullable IndexRange best(
      TableShape shape,
      List<Expression> key,
      List<Expression> filters,
      ExpressionCompiler compiler) {
    return IntStream.range(0, shape.indexes.size())
        .mapToObj(index -> new IndexRange(index, shape.indexes.get(index), key, filters, compiler))
        .filter(range -> range.merit() > 0)
        .max(Comparator.comparingInt(IndexRange::merit))
        .orElse(null);
  }

  private int merit() {
    return 4 * fixed.size() + (lowest == null ? 0 : 1) + (highest == null ? 0 : 1);
  }

  /** Whether the range depends on the search's key. */
  boolean usesKey() {
    return fixed.stream().anyMatch(column -> column.value() == null);
  }

  /** Whether every column is fixed, so that the entries come in the order of insertion. */
  boolean isPoint() {
    return whole;
  }

  /** Works out the range, and says whether it can hold a row. */
  boolean open(byte[] key, Scope scope) {
    Row parts = keyTypes.isEmpty() ? null : KeyCodec.read(new ByteReader(key), keyTypes);
    buffer.clear();
    for (Fixed column : fixed) {
      KeyMaker value = column.value();
      if (value == null) {
        KeyCodec.write(
            Objects.requireNonNull(parts),
            column.keyPart(),
            keyTypes.get(column.keyPart()),
            buffer);
      } else if (!value.write(scope, buffer)) {
        return false;
      }
    }
    int prefix = buffer.size();
    if (lowest != null && !lowest.write(scope, buffer)) {
      return false;
    }
    from = buffer.toBytes();
    buffer.truncate(prefix);
    if (highest != null && !highest.write(scope, buffer)) {
      return false;
    }
    to = buffer.toBytes();
    return true;
  }

  byte[] from() {
    return from;
  }

  /** Whether an entry that is not before the range is in it. */
  boolean reaches(byte[] entry) {
    return Arrays.compareUnsigned(entry, 0, Math.min(entry.length, to.length), to, 0, to.length)
        <= 0;
  }

  /** What a filter says that a column is equal to, at least (GREATER) or at most (LESS). */
  private static @Nullable KeyMaker bound(
      List<Expression> filters, int column, Builtin wanted, ExpressionCompiler compiler) {
    for (Expression filter : filters) {
      if (filter instanceof Expression.Call call && call.arguments().size() == 2) {
        for (int side = 0; side < 2; side++) {
          Expression other = call.arguments().get(1 - side);
          if (is(call.arguments().get(side), column)
              && direction(call.function(), side == 0) == wanted
              && Expressions.sources(other).isEmpty()
              && !SearchTerms.isRandom(other)) {
            return compiler.key(List.of(other));
          }
        }
      }
    }
    return null;
  }

  private static @Nullable Builtin direction(Builtin comparison, boolean columnFirst) {
    return switch (comparison) {
      case EQUAL -> Builtin.EQUAL;
      case LESS, LESS_OR_EQUAL -> columnFirst ? Builtin.LESS : Builtin.GREATER;
      case GREATER, GREATER_OR_EQUAL -> columnFirst ? Builtin.GREATER : Builtin.LESS;
      default -> null;
    };
  }

  private static boolean is(Expression value, int column) {
    return value instanceof Expression.Field field && field.column() == column;
  }
}
