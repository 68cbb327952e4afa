package dev.millrace.engine.query;

import dev.millrace.engine.expression.Scope;
import dev.millrace.engine.operator.OperatorContext;
import dev.millrace.engine.window.Columns;
import dev.millrace.model.Row;
import dev.millrace.model.Type;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.expression.Expression.Area;
import dev.millrace.model.expression.Expressions;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.query.Grouping;
import dev.millrace.model.query.OutputClause;
import dev.millrace.model.query.Selection;
import dev.millrace.state.Codec;
import dev.millrace.state.Codecs;
import dev.millrace.state.bytes.ByteReader;
import dev.millrace.state.bytes.ByteWriter;
import dev.millrace.state.bytes.RowCodec;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a query's results read from a single row, outside aggregates and GROUP BY: columns, the
 * timestamp and lookups. It is kept for results that are made after the row's own step.
 */
final class LooseValues {
  private final boolean used;
  private final Codec<Row> row;
  private final RowCodec lookups;
  private final ByteWriter buffer = new ByteWriter();

  LooseValues(Operator.Query plan, @Nullable Grouping grouping, OperatorContext context) {
    this(plan, expressions(plan, grouping), context);
  }

  /** What these expressions read. */
  LooseValues(Operator.Query plan, List<Expression> read, OperatorContext context) {
    used = read.stream().anyMatch(each -> Expressions.any(each, LooseValues::readsRow));
    List<Type> types = context.schema(plan.sources().get(0).channel()).types();
    row = Codecs.row(new RowCodec(types, Columns.of(0, read)));
    lookups = new RowCodec(plan.lookups().stream().map(each -> each.value().type()).toList());
  }

  boolean isUsed() {
    return used;
  }

  /** Those of the scope's current row, whose LOOKUP slots are set. */
  void write(Scope scope, ByteWriter out) {
    row.write(Objects.requireNonNull(scope.source(0)), out);
    lookups.write(Objects.requireNonNull(scope.area(Area.LOOKUP)), out);
  }

  byte[] toBytes(Scope scope) {
    buffer.clear();
    write(scope, buffer);
    return buffer.toBytes();
  }

  /** With nothing to read, they are all NULL. */
  void read(@Nullable ByteReader in, Scope scope) {
    scope.setSource(0, in == null ? null : row.read(in));
    scope.setArea(Area.LOOKUP, in == null ? null : lookups.read(in));
  }

  private static boolean readsRow(Expression node) {
    return node instanceof Expression.Field
        || node instanceof Expression.RowTime
        || (node instanceof Expression.Slot slot && slot.area() == Area.LOOKUP);
  }

  private static List<Expression> expressions(Operator.Query plan, @Nullable Grouping grouping) {
    Selection selection = plan.results().selection();
    List<Expression> all = new ArrayList<>(selection.items());
    selection.order().forEach(key -> all.add(key.value()));
    Selection.Limit limit = selection.limit();
    if (limit != null) {
      all.addAll(limit.per());
    }
    OutputClause output = plan.results().output();
    if (output != null) {
      all.addAll(output.per());
    }
    if (grouping != null) {
      all.addAll(Expressions.conjuncts(grouping.having()));
    }
    return all;
  }
}
