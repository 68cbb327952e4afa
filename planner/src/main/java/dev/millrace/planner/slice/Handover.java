package dev.millrace.planner.slice;

import dev.millrace.model.Column;
import dev.millrace.model.Schema;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.plan.Operator;
import dev.millrace.parser.ast.Name;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** The values that one operator of a chain publishes, as columns for the next to read. */
final class Handover {
  private final List<Expression> values = new ArrayList<>();

  /** The column that holds a value of the earlier operator. */
  Expression column(Expression value) {
    if (!values.contains(value)) {
      values.add(value);
    }
    return new Expression.Field(0, values.indexOf(value), value.type());
  }

  /** A column of its own, even if an equal value has one: two calls of RANDOM() differ. */
  Expression newColumn(Expression value) {
    values.add(value);
    return new Expression.Field(0, values.size() - 1, value.type());
  }

  List<Expression> values() {
    return List.copyOf(values);
  }

  /** Columns that are passed on keep their names where they can, for {@code explain} to show. */
  Schema schema(Operator.Slice earlier, Function<String, Schema> schemas) {
    Set<String> taken = new HashSet<>();
    List<Column> columns = new ArrayList<>();
    for (Expression value : values) {
      Expression read =
          value instanceof Expression.Slot slot
                  && slot.area() == Expression.Area.KEY
                  && earlier.grouping() != null
              ? earlier.grouping().keys().get(slot.index())
              : value;
      String name =
          read instanceof Expression.Field field
              ? schemas
                  .apply(earlier.sources().get(field.source()).channel())
                  .column(field.column())
                  .name()
              : "col" + (columns.size() + 1);
      columns.add(new Column(unique(name, taken), value.type()));
    }
    return new Schema(columns);
  }

  /** The name, with a number if it has been taken in any case of its letters. */
  static String unique(String name, Set<String> taken) {
    String candidate = name;
    for (int repeat = 2; !taken.add(Name.key(candidate)); repeat++) {
      candidate = name + "_" + repeat;
    }
    return candidate;
  }
}
