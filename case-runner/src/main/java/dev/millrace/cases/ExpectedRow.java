package dev.millrace.cases;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.connectors.UnreadableException;
import dev.millrace.connectors.json.JsonDecoder;
import dev.millrace.model.Column;
import dev.millrace.model.Row;
import dev.millrace.model.Schema;
import dev.millrace.model.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;

/** The values of a {@code <} or {@code =} line, as a test of rows. */
final class ExpectedRow {
  private static final double TOLERANCE = 1e-9;

  private final ValueList values;
  private final List<Predicate<Row>> tests = new ArrayList<>();

  ExpectedRow(ValueList values, Schema schema, String owner) {
    values.requireWidth(schema, owner);
    this.values = values;
    for (int column = 0; column < schema.size(); column++) {
      if (!values.isAny(column)) {
        tests.add(test(column, schema.column(column)));
      }
    }
  }

  ValueList values() {
    return values;
  }

  boolean matches(Row row) {
    return tests.stream().allMatch(test -> test.test(row));
  }

  /** A value of another kind matches nothing: the string "1" is not the number 1. */
  private Predicate<Row> test(int index, Column column) {
    JsonNode value = values.json(index);
    if (value.isNull()) {
      return row -> row.isNull(index);
    }
    Predicate<Row> test =
        switch (column.type()) {
          case BOOLEAN -> row -> value.isBoolean() && value.booleanValue() == row.getBoolean(index);
          case INTEGER, LONG -> row -> agrees(value, (double) row.getLong(index));
          case FLOAT -> row -> agrees(value, row.getDouble(index));
          case STRING -> {
            String text = value.isContainerNode() ? values.values().get(index) : value.textValue();
            yield row -> row.getString(index).equals(text);
          }
          case TIMESTAMP, INTERVAL, BLOB -> {
            Type type = column.type();
            Object expected = decode(index, column).boxed(0, type);
            yield row -> Objects.deepEquals(expected, row.boxed(index, type));
          }
        };
    return row -> !row.isNull(index) && test.test(row);
  }

  private Row decode(int index, Column column) {
    Schema schema = Schema.of(column);
    ValueList one = new ValueList(values.line(), List.of(values.values().get(index)));
    try {
      return new JsonDecoder(schema).decode(one.asRecord(schema).getBytes(UTF_8));
    } catch (UnreadableException e) {
      throw new CaseFailure(values.line(), String.valueOf(e.getMessage()));
    }
  }

  private static boolean agrees(JsonNode value, double actual) {
    double expected = value.doubleValue();
    return value.isNumber()
        && Double.isFinite(expected)
        && Math.abs(expected - actual)
            <= TOLERANCE * Math.max(Math.abs(expected), Math.abs(actual));
  }
}
