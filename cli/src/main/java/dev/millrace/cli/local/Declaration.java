package dev.millrace.cli.local;

import dev.millrace.cli.common.InputFile;
import dev.millrace.cli.terminal.Terminal;
import dev.millrace.connectors.file.Sample;
import dev.millrace.model.Micros;
import dev.millrace.model.diagnostic.RefusedException;
import dev.millrace.parser.TextLimits;
import dev.millrace.planner.Compiler;
import dev.millrace.planner.declare.Target;
import dev.millrace.planner.load.ProjectText;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes what was found in a sample as CCL. */
final class Declaration {
  private static final String PLAIN_NAME = "[A-Za-z_][A-Za-z0-9_]*";

  private Declaration() {}

  /** {@code btc_trades.csv.gz} holds BtcTrades. */
  static String nameFor(String path) {
    String base = path.replaceFirst("(?s).*[/\\\\]", "").replaceFirst("(?s)\\..*", "");
    String name =
        Stream.of(base.split("[^A-Za-z0-9]+"))
            .filter(word -> !word.isEmpty())
            .map(word -> word.substring(0, 1).toUpperCase(Locale.ROOT) + word.substring(1))
            .collect(Collectors.joining());
    boolean usable = !path.equals(InputFile.STDIN) && name.matches(PLAIN_NAME);
    return usable && !name.equalsIgnoreCase("errors") ? name : "Events";
  }

  static String of(String stream, Sample sample) {
    List<String> lines = new ArrayList<>();
    lines.add("-- From " + Terminal.count(sample.rows(), "row") + ".");
    lines.add("CREATE INPUT STREAM " + name(stream) + " SCHEMA (");
    List<Sample.Field> fields = sample.fields();
    for (int i = 0; i < fields.size(); i++) {
      Sample.Field field = fields.get(i);
      lines.add(
          "    %s %s%s%s%s"
              .formatted(
                  name(field.name()),
                  field.type(),
                  field.path() == null ? "" : " PATH " + quoted(field.path(), "'"),
                  i + 1 < fields.size() ? "," : "",
                  field.remark() == null ? "" : "  -- " + Terminal.oneLine(field.remark())));
    }
    List<String> properties = new ArrayList<>();
    Sample.Time time = sample.time();
    if (time != null) {
      properties.add("TIMESTAMP COLUMN = " + name(time.column()));
      properties.add("OUT OF ORDER DELAY = " + interval(time.disorder()));
    }
    if (sample.timeFormat() != null) {
      properties.add("TIMESTAMP FORMAT = " + quoted(sample.timeFormat(), "'"));
    }
    lines.add(properties.isEmpty() ? ");" : ") PROPERTIES " + String.join(", ", properties) + ";");
    lines.add(remark(time));
    return String.join("\n", lines);
  }

  private static String remark(Sample.@Nullable Time time) {
    if (time == null) {
      return "-- No column has a time in every row, so rows are stamped as they arrive.";
    }
    return time.rowsBehind() == 0
        ? "-- The rows are in time order."
        : "-- %s came after a later one; the delay covers the furthest behind."
            .formatted(Terminal.count(time.rowsBehind(), "row"));
  }

  /** Rounded up to a unit that suits it. */
  private static String interval(long micros) {
    long second = Micros.PER_SECOND;
    if (micros > 0 && micros < second) {
      return count(micros, Micros.PER_MILLI, "MILLISECOND");
    }
    if (micros <= 300 * second) {
      return count(micros, second, "SECOND");
    }
    return micros <= 300 * 60 * second
        ? count(micros, 60 * second, "MINUTE")
        : count(micros, 3_600 * second, "HOUR");
  }

  private static String count(long micros, long unit, String word) {
    long count = -Math.floorDiv(-micros, unit);
    return count + " " + word + (count == 1 ? "" : "S");
  }

  /** The compiler knows which words need backticks. */
  private static String name(String name) {
    if (name.matches(PLAIN_NAME)) {
      String trial =
          "CREATE INPUT STREAM S SCHEMA (%1$s TIMESTAMP) PROPERTIES TIMESTAMP COLUMN = %1$s, OUT OF ORDER DELAY = 0 SECONDS; SELECT %1$s FROM S;";
      try {
        Compiler.compile(
            ProjectText.of("trial", trial.formatted(name)), Target.FILES, TextLimits.DEFAULT);
        return name;
      } catch (RefusedException reserved) {
        return quoted(name, "`");
      }
    }
    return quoted(name, "`");
  }

  private static String quoted(String text, String quote) {
    return quote + text.replace(quote, quote + quote) + quote;
  }
}
