package dev.millrace.engine.aggregate;

import dev.millrace.model.Row;
import dev.millrace.model.expression.AggregateCall;
import dev.millrace.model.expression.AggregateFunction;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The sums of values, squares and products behind variance, covariance, regression and weighted
 * means. They are exact, so the textbook formulas, which subtract nearly equal terms, are safe.
 */
final class Moments implements Mergeable {
  private static final int Y = 0;
  private static final int YY = 1;
  private static final int X = 2;
  private static final int XX = 3;
  private static final int XY = 4;

  private final Argument first;
  private final @Nullable Argument second;
  private final int count;
  private final List<Layout.Part<Exact>> sums;

  /** The arguments are y and perhaps x. */
  Moments(Layout layout, List<Argument> arguments) {
    first = arguments.get(0);
    second = arguments.size() == 1 ? null : arguments.get(1);
    count = layout.word();
    sums =
        Stream.generate(() -> layout.part(Exact.CODEC, () -> Exact.ZERO))
            .limit(second == null ? YY + 1 : XY + 1)
            .toList();
  }

  @Override
  public void add(Accumulators group, Row inputs, Place place) {
    change(group, inputs, 1);
  }

  @Override
  public void remove(Accumulators group, Row inputs, Place place) {
    change(group, inputs, -1);
  }

  @Override
  public void merge(Accumulators group, Accumulators newer) {
    group.words[count] += newer.words[count];
    for (int which = 0; which < sums.size(); which++) {
      addTo(group, which, sum(newer, which));
    }
  }

  @Override
  public Reading reading(AggregateCall call, Failures failures) {
    AggregateFunction function = call.function();
    return (group, results, column) -> {
      Exact divisor = divisor(function, group);
      if (divisor.signum() != 0) {
        failures.setIfFinite(result(function, group, divisor), results, column);
      } else if (function == AggregateFunction.WEIGHTED_AVG && group.words[count] > 0) {
        failures.report("the weights add up to zero");
      }
    };
  }

  private void change(Accumulators group, Row inputs, int sign) {
    group.words[count] += sign;
    Exact y = first.exact(inputs);
    Exact signedY = sign > 0 ? y : y.negated();
    addTo(group, Y, signedY);
    addTo(group, YY, signedY.times(y));
    if (second != null) {
      Exact x = second.exact(inputs);
      Exact signedX = sign > 0 ? x : x.negated();
      addTo(group, X, signedX);
      addTo(group, XX, signedX.times(x));
      addTo(group, XY, signedX.times(y));
    }
  }

  /** Zero where SQL has no result: too few rows, or no spread. */
  private Exact divisor(AggregateFunction function, Accumulators group) {
    Exact rows = Exact.of(group.words[count]);
    return switch (function) {
      case VAR_POP, STDDEV_POP, COVAR_POP -> rows.times(rows);
      case VAR_SAMP, STDDEV_SAMP, COVAR_SAMP -> rows.times(Exact.of(group.words[count] - 1));
      case CORR -> spread(group, XX, X, X).times(spread(group, YY, Y, Y));
      case REGR_SLOPE, REGR_INTERCEPT -> spread(group, XX, X, X);
      case WEIGHTED_AVG -> sum(group, X);
      default -> throw new IllegalArgumentException(function + " is not read from moments");
    };
  }

  private double result(AggregateFunction function, Accumulators group, Exact divisor) {
    return switch (function) {
      case VAR_POP, VAR_SAMP -> spread(group, YY, Y, Y).over(divisor).toDouble();
      case STDDEV_POP, STDDEV_SAMP -> spread(group, YY, Y, Y).over(divisor).squareRoot();
      case COVAR_POP, COVAR_SAMP, REGR_SLOPE -> spread(group, XY, X, Y).over(divisor).toDouble();
      case CORR -> {
        Exact shared = spread(group, XY, X, Y);
        yield shared.signum() * shared.times(shared).over(divisor).squareRoot();
      }
      case REGR_INTERCEPT ->
          sum(group, Y)
              .times(sum(group, XX))
              .minus(sum(group, X).times(sum(group, XY)))
              .over(divisor)
              .toDouble();
      case WEIGHTED_AVG -> sum(group, XY).over(divisor).toDouble();
      default -> throw new IllegalArgumentException(function + " is not read from moments");
    };
  }

  /** The number of rows times the sum of the products of their distances from the means. */
  private Exact spread(Accumulators group, int products, int left, int right) {
    return Exact.of(group.words[count])
        .times(sum(group, products))
        .minus(sum(group, left).times(sum(group, right)));
  }

  private Exact sum(Accumulators group, int which) {
    return sums.get(which).open(group);
  }

  private void addTo(Accumulators group, int which, Exact term) {
    sums.get(which).set(group, sum(group, which).plus(term));
  }
}
