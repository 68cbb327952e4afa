package dev.millrace.cases.random.naive;

import dev.millrace.model.Row;
import dev.millrace.model.expression.Expression;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Boxed values, which sort ascending with NULL first. */
record Key(List<@Nullable Object> values) implements Comparable<Key> {
  static int compareValues(@Nullable Object left, @Nullable Object right) {
    if (left == null || right == null) {
      return Boolean.compare(left != null, right != null);
    }
    if (left instanceof String text) {
      return text.compareTo((String) right);
    }
    if (left instanceof Boolean flag) {
      return flag.compareTo((Boolean) right);
    }
    return left instanceof Long whole
        ? whole.compareTo((Long) right)
        : ((Double) left).compareTo((Double) right);
  }

  @Nullable Object get(int index) {
    return values.get(index);
  }

  Row toRow(List<Expression> typedBy) {
    Row row = new Row(values.size());
    for (int column = 0; column < values.size(); column++) {
      row.setBoxed(column, typedBy.get(column).type(), values.get(column));
    }
    return row;
  }

  @Override
  public int compareTo(Key other) {
    int order = 0;
    for (int index = 0; order == 0 && index < values.size(); index++) {
      order = compareValues(get(index), other.get(index));
    }
    return order;
  }
}
