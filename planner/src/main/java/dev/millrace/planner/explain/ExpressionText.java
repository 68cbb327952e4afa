package dev.millrace.planner.explain;

import dev.millrace.model.Micros;
import dev.millrace.model.Schema;
import dev.millrace.model.expression.Builtin;
import dev.millrace.model.expression.Expression;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Writes an expression over one row much as it would stand in a program. */
public final class ExpressionText implements Expression.Visitor<String> {
  private static final Map<Builtin, String> INFIX =
      Map.ofEntries(
          Map.entry(Builtin.AND, "AND"),
          Map.entry(Builtin.OR, "OR"),
          Map.entry(Builtin.XOR, "XOR"),
          Map.entry(Builtin.EQUAL, "="),
          Map.entry(Builtin.NOT_EQUAL, "<>"),
          Map.entry(Builtin.LESS, "<"),
          Map.entry(Builtin.LESS_OR_EQUAL, "<="),
          Map.entry(Builtin.GREATER, ">"),
          Map.entry(Builtin.GREATER_OR_EQUAL, ">="),
          Map.entry(Builtin.LIKE, "LIKE"),
          Map.entry(Builtin.ADD, "+"),
          Map.entry(Builtin.SUBTRACT, "-"),
          Map.entry(Builtin.MULTIPLY, "*"),
          Map.entry(Builtin.DIVIDE, "/"),
          Map.entry(Builtin.MOD, "%"));

  private final Schema schema;

  private ExpressionText(Schema schema) {
    this.schema = schema;
  }

  public static String of(Expression expression, Schema schema) {
    return expression.accept(new ExpressionText(schema));
  }

  static String of(List<Expression> expressions, Schema schema) {
    return expressions.stream().map(each -> of(each, schema)).collect(Collectors.joining(", "));
  }

  /** An interval in the largest unit that counts it exactly. */
  static String interval(long micros) {
    List<String> names = List.of("DAY", "HOUR", "MINUTE", "SECOND", "MILLISECOND", "MICROSECOND");
    long[] sizes = {86_400_000_000L, 3_600_000_000L, 60_000_000, 1_000_000, 1_000, 1};
    int unit = 0;
    while (micros % sizes[unit] != 0) {
      unit++;
    }
    long count = micros / sizes[unit];
    return count + " " + names.get(unit) + (count == 1 ? "" : "S");
  }

  @Override
  public String constant(Expression.Constant constant) {
    String text = constant.text();
    if (text == null) {
      return "NULL";
    }
    return switch (constant.type()) {
      case BOOLEAN -> constant.equals(Expression.Constant.TRUE) ? "TRUE" : "FALSE";
      case INTEGER, LONG, FLOAT -> text;
      case STRING, BLOB -> "'" + text.replace("'", "''") + "'";
      case TIMESTAMP -> "TIMESTAMP '" + Micros.toInstant(Long.parseLong(text)) + "'";
      case INTERVAL -> interval(Long.parseLong(text));
    };
  }

  @Override
  public String field(Expression.Field field) {
    return schema.column(field.column()).name();
  }

  @Override
  public String slot(Expression.Slot slot) {
    return slot.area() + "[" + slot.index() + "]";
  }

  @Override
  public String rowTime(Expression.RowTime rowTime) {
    return "GETTIMESTAMP()";
  }

  @Override
  public String call(Expression.Call call) {
    String infix = INFIX.get(call.function());
    if (infix != null) {
      return call.arguments().stream()
          .map(this::operand)
          .collect(Collectors.joining(" " + infix + " "));
    }
    String suffix = call.function() == Builtin.CAST ? " AS " + call.type() : "";
    return call.function() + "(" + of(call.arguments(), schema) + suffix + ")";
  }

  @Override
  public String userCall(Expression.UserCall call) {
    return call.name() + "(" + of(call.arguments(), schema) + ")";
  }

  @Override
  public String choice(Expression.Choice choice) {
    StringBuilder text = new StringBuilder("CASE");
    for (int arm = 0; arm < choice.conditions().size(); arm++) {
      text.append(" WHEN ").append(choice.conditions().get(arm).accept(this));
      text.append(" THEN ").append(choice.results().get(arm).accept(this));
    }
    return text + " ELSE " + choice.otherwise().accept(this) + " END";
  }

  private String operand(Expression operand) {
    boolean infix = operand instanceof Expression.Call call && INFIX.containsKey(call.function());
    return infix ? "(" + operand.accept(this) + ")" : operand.accept(this);
  }
}
