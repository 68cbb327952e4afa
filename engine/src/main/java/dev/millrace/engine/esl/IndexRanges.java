package dev.millrace.engine.esl;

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
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The parts of one index that hold all the rows which a search can find. They may hold more. */
final class IndexRanges {
  /** The entries from {@code from} on, up to the last that begins with {@code to}. */
  @SuppressWarnings("ArrayRecordComponent")
  record Range(byte[] from, byte[] to) {
    static final Range ALL = new Range(Bytes.EMPTY, Bytes.EMPTY);

    /** Whether an entry that is not before the range is in it. */
    boolean reaches(byte[] entry) {
      return Arrays.compareUnsigned(entry, 0, Math.min(entry.length, to.length), to, 0, to.length)
          <= 0;
    }
  }

  /** The distinct values that a column can have, as keys, given the parts of the search's key. */
  private interface Values {
    List<byte[]> of(Row key, Scope scope);
  }

  final int index;
  private final Frame frame;
  private final List<Expression> filters;
  private final List<Type> keyTypes;

  /** For the leading columns that are fixed. */
  private final List<Values> fixed = new ArrayList<>();

  private final boolean whole;
  private final @Nullable Values lowest;
  private final @Nullable Values highest;
  private final ByteWriter buffer = new ByteWriter();
  private boolean usesKey;

  private IndexRanges(
      Frame frame,
      int index,
      LocalTable.Index declared,
      List<Expression> key,
      List<Expression> filters) {
    this.frame = frame;
    this.index = index;
    this.filters = filters;
    keyTypes = Expressions.types(key);
    List<Integer> columns = declared.columns();
    for (int column : columns) {
      Values values = equalTo(column, key);
      if (values == null) {
        break;
      }
      fixed.add(values);
    }
    whole = fixed.size() == columns.size();
    boolean ranges = declared.ordered() && !whole;
    lowest = ranges ? bound(columns.get(fixed.size()), Builtin.GREATER) : null;
    highest = ranges ? bound(columns.get(fixed.size()), Builtin.LESS) : null;
    if (!declared.ordered() && !whole) {
      fixed.clear();
    }
  }

  /**
   * The ranges that are likely to be narrowest, if any index of the table helps.
   *
   * @param key what the search is given values for, over the table's row as source 0
   * @param filters conjuncts that its rows must satisfy, over the same
   */
  static @Nullable IndexRanges best(
      Frame frame, int table, List<Expression> key, List<Expression> filters) {
    List<LocalTable.Index> indexes = frame.shapes[table].indexes;
    return IntStream.range(0, indexes.size())
        .mapToObj(index -> new IndexRanges(frame, index, indexes.get(index), key, filters))
        .filter(ranges -> ranges.merit() > 0)
        .max(Comparator.comparingInt(IndexRanges::merit))
        .orElse(null);
  }

  private int merit() {
    return 4 * fixed.size() + (lowest == null ? 0 : 1) + (highest == null ? 0 : 1);
  }

  /** Whether the ranges depend on the search's key. */
  boolean usesKey() {
    return usesKey;
  }

  /** Whether every column is fixed, so that each range is in the order of insertion. */
  boolean arePoints() {
    return whole;
  }

  /** The ranges for a key. They do not overlap. */
  List<Range> open(byte[] key, Scope scope) {
    Row parts = KeyCodec.read(new ByteReader(key), keyTypes);
    List<byte[]> prefixes = List.of(Bytes.EMPTY);
    for (Values column : fixed) {
      List<byte[]> longer = new ArrayList<>();
      for (byte[] value : column.of(parts, scope)) {
        frame.call.hold((long) longer.size() + prefixes.size());
        prefixes.forEach(prefix -> longer.add(Bytes.concat(prefix, value)));
      }
      prefixes = longer;
    }
    List<byte[]> low = lowest == null ? List.of(Bytes.EMPTY) : lowest.of(parts, scope);
    List<byte[]> high = highest == null ? List.of(Bytes.EMPTY) : highest.of(parts, scope);
    List<Range> ranges = new ArrayList<>();
    if (!low.isEmpty() && !high.isEmpty()) {
      prefixes.forEach(
          prefix ->
              ranges.add(
                  new Range(Bytes.concat(prefix, low.get(0)), Bytes.concat(prefix, high.get(0)))));
    }
    return ranges;
  }

  private @Nullable Values equalTo(int column, List<Expression> key) {
    for (int i = 0; i < key.size(); i++) {
      if (is(key.get(i), column)) {
        int part = i;
        usesKey = true;
        return (parts, scope) -> {
          buffer.clear();
          KeyCodec.write(parts, part, keyTypes.get(part), buffer);
          return List.of(buffer.toBytes());
        };
      }
    }
    Values one = bound(column, Builtin.EQUAL);
    return one != null ? one : among(column);
  }

  /** What a filter says that a column is equal to, at least (GREATER) or at most (LESS). */
  private @Nullable Values bound(int column, Builtin wanted) {
    for (Expression filter : filters) {
      if (filter instanceof Expression.Call call && call.arguments().size() == 2) {
        for (int side = 0; side < 2; side++) {
          Expression other = call.arguments().get(1 - side);
          if (is(call.arguments().get(side), column)
              && direction(call.function(), side == 0) == wanted
              && isKnown(other)) {
            return computed(List.of(other));
          }
        }
      }
    }
    return null;
  }

  /** The values of an IN on a column. */
  private @Nullable Values among(int column) {
    for (Expression filter : filters) {
      List<Expression> operands = filter.children();
      if (operands.isEmpty() || !is(operands.get(0), column)) {
        continue;
      }
      List<Expression> listed = operands.subList(1, operands.size());
      if (filter instanceof Expression.Call call
          && call.function() == Builtin.IN
          && listed.stream().allMatch(IndexRanges::isKnown)) {
        return computed(listed);
      }
      RunningSubquery subquery =
          filter instanceof Expression.UserCall call ? frame.subquery(call.name()) : null;
      if (subquery != null && subquery.isFixedSet()) {
        return (parts, scope) -> subquery.values();
      }
    }
    return null;
  }

  /** NULL equals nothing, so it is left out. */
  private Values computed(List<Expression> values) {
    List<KeyMaker> makers =
        values.stream().map(value -> frame.compiler.key(List.of(value))).toList();
    return (parts, scope) -> {
      List<byte[]> keys = new ArrayList<>(makers.size());
      for (KeyMaker maker : makers) {
        buffer.clear();
        if (maker.write(scope, buffer)) {
          keys.add(buffer.toBytes());
        }
      }
      return keys.size() < 2
          ? keys
          : keys.stream().map(ByteBuffer::wrap).distinct().map(ByteBuffer::array).toList();
    };
  }

  private static boolean isKnown(Expression value) {
    return Expressions.sources(value).isEmpty() && !SearchTerms.isRandom(value);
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
