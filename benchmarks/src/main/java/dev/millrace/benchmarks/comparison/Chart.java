package dev.millrace.benchmarks.comparison;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** A {@link Report}'s JSON as bars: each engine's median on each workload, with its range. */
final class Chart {
  private record Bar(EngineName engine, long median, long least, long most) {}

  private static final ObjectMapper JSON = new ObjectMapper();
  private static final int WIDTH = 760;
  private static final int TOP = 66;
  private static final int LEFT = 84;
  private static final int LONGEST = 600;
  private static final int BAR = 15;
  private static final int GAP = 12;

  private final Map<String, List<Bar>> workloads = new LinkedHashMap<>();
  private final StringBuilder body = new StringBuilder();

  private Chart() {}

  /** Leaves out {@code drain}, which runs no query, and refuses a figure that was not verified. */
  static Chart of(List<String> lines) {
    Chart chart = new Chart();
    lines.stream().filter(line -> !line.isBlank()).forEach(chart::add);
    if (chart.workloads.isEmpty()) {
      throw new IllegalArgumentException("there are no results to draw");
    }
    return chart;
  }

  String svg() {
    body.setLength(0);
    List<Bar> all = workloads.values().stream().flatMap(List::stream).toList();
    double scale = (double) LONGEST / all.stream().mapToLong(Bar::most).max().orElseThrow();
    draw(
        "<text x='16' y='24'><tspan font-size='14' font-weight='bold'>Thousand rows a second</tspan>"
            + " from Kafka to Kafka, exactly once: the median, and the range of the runs</text>");
    int x = LEFT;
    for (EngineName engine : all.stream().map(Bar::engine).distinct().toList()) {
      draw("<rect x='%d' y='38' width='12' height='12' fill='%s'/>", x, colour(engine));
      draw("<text x='%d' y='48'>%s</text>", x + 17, title(engine));
      x += 150;
    }
    int y = TOP;
    for (Map.Entry<String, List<Bar>> workload : workloads.entrySet()) {
      int middle = y + workload.getValue().size() * BAR / 2 + 3;
      draw("<text x='%d' y='%d' text-anchor='end'>%s</text>", LEFT - 8, middle, workload.getKey());
      for (Bar bar : workload.getValue()) {
        drawBar(bar, y, scale);
        y += BAR;
      }
      y += GAP;
    }
    return """
    <svg xmlns='http://www.w3.org/2000/svg' width='%1$s' height='%2$s' viewBox='0 0 %1$s %2$s'
         font-family='sans-serif' font-size='12' fill='#1f2328' role='img'>
    <title>Rows a second of Millrace and its peers</title>
    <rect width='%1$s' height='%2$s' rx='6' fill='#ffffff'/>
    %3$s</svg>
    """
        .formatted(WIDTH, y, body);
  }

  private void drawBar(Bar bar, int y, double scale) {
    draw(
        "<rect x='%d' y='%d' width='%.1f' height='%d' fill='%s'/>",
        LEFT, y, bar.median() * scale, BAR - 2, colour(bar.engine()));
    double most = LEFT + bar.most() * scale;
    draw(
        "<path d='M%.1f %dv7m0 -3.5H%.1fm0 -3.5v7' stroke='#1f2328' fill='none'/>",
        LEFT + bar.least() * scale, y + 3, most);
    draw("<text x='%.1f' y='%d'>%,.0f</text>", most + 6, y + 11, bar.median() / 1e3);
  }

  private void draw(String element, Object... values) {
    body.append(String.format(Locale.ROOT, element, values)).append('\n');
  }

  private void add(String line) {
    JsonNode result = parse(line);
    String workload = result.path("workload").asText();
    EngineName engine =
        Arrays.stream(EngineName.values())
            .filter(name -> name.toString().equals(result.path("engine").asText()))
            .findFirst()
            .orElseThrow(() -> notAResult(line));
    var bar =
        new Bar(
            engine,
            result.path("rows_per_s").asLong(),
            result.path("least_rows_per_s").asLong(),
            result.path("most_rows_per_s").asLong());
    if (!workload.matches("\\w+")
        || bar.least() <= 0
        || bar.median() < bar.least()
        || bar.most() < bar.median()) {
      throw notAResult(line);
    }
    if (!result.path("verified").asBoolean()) {
      throw new IllegalArgumentException(engine + "'s output on " + workload + " was not verified");
    }
    if (engine != EngineName.DRAIN) {
      workloads.computeIfAbsent(workload, absent -> new ArrayList<>()).add(bar);
    }
  }

  private static JsonNode parse(String line) {
    try {
      return JSON.readTree(line);
    } catch (JsonProcessingException e) {
      throw notAResult(line);
    }
  }

  private static IllegalArgumentException notAResult(String line) {
    return new IllegalArgumentException("this is no line of benchmarks/run --json: " + line);
  }

  private static String title(EngineName engine) {
    return switch (engine) {
      case MILLRACE -> "Millrace";
      case STREAMS -> "Kafka Streams";
      case FLINK -> "Flink, heap";
      case FLINK_ROCKSDB -> "Flink, RocksDB";
      case DRAIN -> "Reading alone";
    };
  }

  /** They differ in lightness as well as in hue. */
  private static String colour(EngineName engine) {
    return switch (engine) {
      case MILLRACE -> "#2f81d6";
      case STREAMS, DRAIN -> "#aab2bb";
      case FLINK -> "#e08a1e";
      case FLINK_ROCKSDB -> "#f3d09b";
    };
  }
}
