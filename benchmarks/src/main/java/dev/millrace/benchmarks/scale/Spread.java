package dev.millrace.benchmarks.scale;

import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;

/** One figure over several runs. */
record Spread(double median, double least, double most) {
  static <T> Spread of(List<T> runs, ToDoubleFunction<T> figure) {
    double[] sorted = runs.stream().mapToDouble(figure).sorted().toArray();
    return new Spread(sorted[sorted.length / 2], sorted[0], sorted[sorted.length - 1]);
  }

  String show(int decimals) {
    return String.format(
        Locale.ROOT, "# (#-#)".replace("#", "%,." + decimals + "f"), median, least, most);
  }
}
