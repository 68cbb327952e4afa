package dev.millrace.benchmarks.comparison;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.benchmarks.comparison.Series.Spread;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The results, as lines to print. */
public final class Report {
  private static final String ROW = "%-8s  %-13s  %10s  %23s  %10s  %9s  %-8s  %s";

  private final List<Series> results;

  Report(List<Series> results) {
    this.results = results;
  }

  public List<String> lines(Options options) {
    return options.json ? results.stream().map(this::json).toList() : table();
  }

  public boolean faultless() {
    return results.stream().allMatch(Series::faultless);
  }

  private List<String> table() {
    List<String> lines = new ArrayList<>();
    lines.add(
        ROW.formatted(
            "workload",
            "engine",
            "rows/s",
            "range",
            "CPU us/row",
            "seconds",
            "verified",
            "millrace / this"));
    for (Series series : results) {
      Spread speed = series.spread(Measurement::rowsPerSecond);
      Spread seconds = series.spread(Measurement::seconds);
      lines.add(
          ROW.formatted(
                  series.query(),
                  series.engine(),
                  format("%,.0f", speed.median()),
                  format("%,.0f", speed.least()) + " - " + format("%,.0f", speed.most()),
                  format("%.2f", series.spread(Measurement::cpuMicrosPerRow).median()),
                  format("%.1f", seconds.least()) + "-" + format("%.1f", seconds.most()),
                  series.verified() ? "yes" : "NO",
                  ratio(series).map(ratio -> format("%.2fx", ratio)).orElse(""))
              .stripTrailing());
    }
    results.stream().map(Series::engine).distinct().forEach(peer -> addMean(lines, peer));
    return lines;
  }

  private void addMean(List<String> lines, EngineName peer) {
    List<Optional<Double>> ratios =
        results.stream().filter(series -> series.engine() == peer).map(this::ratio).toList();
    if (ratios.size() > 1 && ratios.stream().allMatch(Optional::isPresent)) {
      double logarithms = ratios.stream().mapToDouble(ratio -> Math.log(ratio.orElseThrow())).sum();
      lines.add(
          "Geometric mean of millrace / "
              + peer
              + format(": %.2fx", Math.exp(logarithms / ratios.size())));
    }
  }

  private String json(Series series) {
    Spread speed = series.spread(Measurement::rowsPerSecond);
    ObjectNode line =
        JsonNodeFactory.instance
            .objectNode()
            .put("workload", series.query().toString())
            .put("engine", series.engine().toString())
            .put("rows_per_s", Math.round(speed.median()))
            .put("cpu_us_per_row", rounded(series.spread(Measurement::cpuMicrosPerRow).median()))
            .put("verified", series.verified())
            .put("least_rows_per_s", Math.round(speed.least()))
            .put("most_rows_per_s", Math.round(speed.most()))
            .put("shortest_run_s", rounded(series.spread(Measurement::seconds).least()));
    ratio(series).ifPresent(ratio -> line.put("millrace_ratio", rounded(ratio)));
    return line.toString();
  }

  /** Millrace's median over a peer's, if both were measured and verified. */
  private Optional<Double> ratio(Series peer) {
    return results.stream()
        .filter(ours -> ours.engine() == EngineName.MILLRACE && ours.query().equals(peer.query()))
        .filter(ours -> ours.engine() != peer.engine() && ours.verified() && peer.verified())
        .findFirst()
        .map(ours -> medianSpeed(ours) / medianSpeed(peer));
  }

  private static double medianSpeed(Series series) {
    return series.spread(Measurement::rowsPerSecond).median();
  }

  private static double rounded(double value) {
    return Math.round(value * 1_000) / 1_000.0;
  }

  private static String format(String pattern, double value) {
    return String.format(Locale.ROOT, pattern, value);
  }
}
