package dev.millrace.engine.aggregate;

import static java.math.MathContext.DECIMAL128;

import dev.millrace.model.Row;
import dev.millrace.model.Type;
import dev.millrace.model.expression.AggregateCall;
import dev.millrace.model.expression.AggregateFunction;
import dev.millrace.model.expression.Expression;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

/** Each aggregate by its definition, in decimal arithmetic, from a list of rows. */
final class Afresh {
  private Afresh() {}

  /** The value as {@code Row.boxed} holds it. Arguments and the filter are columns or constants. */
  static Object compute(AggregateCall call, List<Row> oldestFirst) {
    AggregateFunction function = call.function();
    List<List<Object>> rows =
        oldestFirst.stream()
            .filter(row -> call.filter() == null || Boolean.TRUE.equals(value(call.filter(), row)))
            .map(row -> call.arguments().stream().map(argument -> value(argument, row)).toList())
            .toList();
    if (function == AggregateFunction.FIRST || function == AggregateFunction.LAST) {
      int offset = ((Long) value(call.arguments().get(1), null)).intValue();
      int index = function == AggregateFunction.FIRST ? offset : rows.size() - 1 - offset;
      return offset < rows.size() ? rows.get(index).get(0) : null;
    }
    rows = rows.stream().filter(row -> !row.contains(null)).toList();
    rows = call.distinct() ? rows.stream().distinct().toList() : rows;
    if (function == AggregateFunction.COUNT) {
      return (long) rows.size();
    }
    if (rows.isEmpty()) {
      return null;
    }
    Comparator<List<Object>> byLast = (a, b) -> compare(a.get(a.size() - 1), b.get(b.size() - 1));
    return switch (function) {
      case MIN, MIN_BY -> rows.stream().sorted(byLast).toList().get(0).get(0);
      case MAX, MAX_BY -> rows.stream().sorted(byLast.reversed()).toList().get(0).get(0);
      case STRING_AGG ->
          rows.stream()
              .map(row -> (String) row.get(0))
              .collect(Collectors.joining((String) rows.get(0).get(1)));
      default -> as(call.type(), number(function, column(rows, 0), column(rows, 1)));
    };
  }

  private static BigDecimal number(
      AggregateFunction function, List<BigDecimal> y, List<BigDecimal> x) {
    BigDecimal n = BigDecimal.valueOf(y.size());
    BigDecimal cube = n.pow(3);
    BigDecimal sampleCube = n.pow(2).multiply(n.subtract(BigDecimal.ONE));
    return switch (function) {
      case SUM -> sum(y);
      case AVG -> over(sum(y), n);
      case MEDIAN -> percentile(y, 0.5);
      case PERCENTILE -> percentile(y, x.get(0).doubleValue());
      case VAR_POP -> over(comoment(y, y), cube);
      case VAR_SAMP -> over(comoment(y, y), sampleCube);
      case STDDEV_POP -> root(over(comoment(y, y), cube));
      case STDDEV_SAMP -> root(over(comoment(y, y), sampleCube));
      case COVAR_POP -> over(comoment(y, x), cube);
      case COVAR_SAMP -> over(comoment(y, x), sampleCube);
      case CORR -> over(comoment(y, x), root(comoment(y, y).multiply(comoment(x, x))));
      case REGR_SLOPE -> over(comoment(y, x), comoment(x, x));
      case REGR_INTERCEPT ->
          over(
              sum(y).multiply(comoment(x, x)).subtract(sum(x).multiply(comoment(y, x))),
              n.multiply(comoment(x, x)));
      case WEIGHTED_AVG -> over(dot(y, x), sum(x));
      default -> throw new AssertionError(function);
    };
  }

  /** The sum of the products of the distances from the means, times n squared to stay exact. */
  private static BigDecimal comoment(List<BigDecimal> y, List<BigDecimal> x) {
    return dot(centred(y), centred(x));
  }

  private static List<BigDecimal> centred(List<BigDecimal> values) {
    BigDecimal sum = sum(values);
    BigDecimal n = BigDecimal.valueOf(values.size());
    return values.stream().map(value -> value.multiply(n).subtract(sum)).toList();
  }

  private static BigDecimal dot(List<BigDecimal> y, List<BigDecimal> x) {
    BigDecimal sum = BigDecimal.ZERO;
    for (int i = 0; i < y.size(); i++) {
      sum = sum.add(y.get(i).multiply(x.get(i)));
    }
    return sum;
  }

  private static BigDecimal percentile(List<BigDecimal> values, double fraction) {
    List<BigDecimal> sorted = values.stream().sorted().toList();
    double position = fraction * (sorted.size() - 1);
    BigDecimal low = sorted.get((int) position);
    BigDecimal high = sorted.get((int) Math.ceil(position));
    return low.add(high.subtract(low).multiply(new BigDecimal(position % 1)));
  }

  private static BigDecimal sum(List<BigDecimal> values) {
    return values.stream().reduce(BigDecimal.ZERO, BigDecimal::add);
  }

  private static BigDecimal over(BigDecimal dividend, BigDecimal divisor) {
    return divisor.signum() == 0 ? null : dividend.divide(divisor, DECIMAL128);
  }

  private static BigDecimal root(BigDecimal value) {
    return value == null ? null : value.round(DECIMAL128).sqrt(DECIMAL128);
  }

  private static Object as(Type type, BigDecimal value) {
    if (value == null) {
      return null;
    }
    if (type == Type.FLOAT) {
      double nearest = Double.parseDouble(value.toString());
      return Double.isFinite(nearest) ? nearest : null;
    }
    BigInteger whole = value.setScale(0, RoundingMode.HALF_UP).toBigInteger();
    return whole.bitLength() < Long.SIZE ? whole.longValue() : null;
  }

  private static List<BigDecimal> column(List<List<Object>> rows, int index) {
    List<BigDecimal> values = new ArrayList<>();
    for (List<Object> row : rows) {
      Object value = row.get(Math.min(index, row.size() - 1));
      values.add(
          value instanceof Long whole ? new BigDecimal(whole) : new BigDecimal((Double) value));
    }
    return values;
  }

  private static int compare(Object left, Object right) {
    if (left instanceof String text) {
      return Arrays.compare(text.codePoints().toArray(), ((String) right).codePoints().toArray());
    }
    return left instanceof Long whole
        ? whole.compareTo((Long) right)
        : ((Double) left).compareTo((Double) right);
  }

  private static Object value(Expression expression, Row row) {
    return expression instanceof Expression.Field field
        ? row.boxed(field.column(), field.type())
        : ((Expression.Constant) expression).boxed();
  }
}
