package dev.millrace.cli.local;

import static dev.millrace.cli.terminal.Terminal.count;

import dev.millrace.cli.common.InputFile;
import dev.millrace.cli.terminal.Terminal;
import dev.millrace.engine.task.Counts;
import dev.millrace.engine.task.PendingTimer;
import dev.millrace.model.ErrorStream;
import dev.millrace.model.ErrorStream.Reason;
import dev.millrace.model.Row;
import dev.millrace.model.expression.Builtin;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.expression.Expressions;
import dev.millrace.model.plan.Input;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.plan.Program;
import dev.millrace.model.query.OutputClause;
import dev.millrace.model.text.Timestamps;
import dev.millrace.model.window.Slicing;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What {@code run} says on stderr about the rows that it did not use, and the work left undone. */
final class RunReport {
  private static final int SHOWN_OF_EACH_REASON = 5;
  private static final int SOURCE = ErrorStream.SCHEMA.indexOf("source");
  private static final int POSITION = ErrorStream.SCHEMA.indexOf("position");
  private static final int REASON = ErrorStream.SCHEMA.indexOf("reason");
  private static final int DETAIL = ErrorStream.SCHEMA.indexOf("detail");

  private final Terminal terminal;
  private final Program program;
  private final List<Feed> feeds;
  private final Map<String, Integer> shown = new HashMap<>();

  RunReport(Terminal terminal, Program program, List<Feed> feeds) {
    this.terminal = terminal;
    this.program = program;
    this.feeds = feeds;
  }

  /** Shows a row of the error stream, if it is among the first with its reason. */
  void error(Row row) {
    String reason = row.getString(REASON);
    if (shown.merge(reason, 1, (sofar, one) -> Math.min(sofar, SHOWN_OF_EACH_REASON) + one)
        <= SHOWN_OF_EACH_REASON) {
      terminal.say(Terminal.oneLine(place(row) + ": " + reason + ": " + row.getString(DETAIL)));
    }
  }

  /** Sums the error stream up, and says whether it had any rows. */
  boolean errors(Map<Counts.Key, Long> counts) {
    long unreadable = Counts.total(counts, Reason.UNREADABLE);
    long late = Counts.total(counts, Reason.LATE);
    long rejected = unreadable + late + Counts.total(counts, Reason.AHEAD);
    long failed = Counts.total(counts, Reason.EXPRESSION);
    long limited = Counts.total(counts, Reason.LIMIT);
    if (rejected > 0) {
      List<String> parts = new ArrayList<>();
      for (Reason reason : List.of(Reason.UNREADABLE, Reason.LATE, Reason.AHEAD)) {
        if (Counts.total(counts, reason) > 0) {
          parts.add(Counts.total(counts, reason) + " " + reason.word());
        }
      }
      terminal.say(
          "warning: %s rejected (%s); --output ERRORS prints them all"
              .formatted(count(rejected, "row"), String.join(", ", parts)));
    }
    if (feeds.stream().anyMatch(Feed::nothingReadable)) {
      terminal.say(InputFile.advice());
    }
    if (late > 0) {
      terminal.say(
          "note: to keep late rows, raise the stream's OUT OF ORDER DELAY, or sort the file");
    }
    if (failed > 0) {
      terminal.say(
          "warning: %s could not be computed, and became NULL".formatted(count(failed, "value")));
    }
    if (limited > 0) {
      terminal.say("warning: a limit was reached " + count(limited, "time"));
    }
    counts.forEach(
        (key, value) -> {
          if (key.measure() == Counts.Measure.RESTAMPED) {
            terminal.say(
                "note: %s of %s got a newer timestamp"
                    .formatted(count(value, "late row"), key.subject()));
          }
        });
    return rejected + failed + limited > 0;
  }

  /** Sums up the rows that adapters could not write, and says whether there were any. */
  boolean refused(long rows) {
    if (rows > 0) {
      terminal.say(
          "warning: %s could not be written; --output ERRORS prints them all"
              .formatted(count(rows, "row")));
    }
    return rows > 0;
  }

  /** Says which inputs were empty, as a failed export leaves them. */
  void emptyInputs() {
    feeds.stream()
        .filter(Feed::wasEmpty)
        .forEach(feed -> terminal.say("note: the input of " + feed.input().name() + " is empty"));
  }

  /** Says which streams had no times of their own, if that matters. */
  void stamps() {
    List<String> stamped =
        feeds.stream()
            .filter(feed -> feed.rows() > 0 && feed.input().timing().stamp() == Input.Stamp.RECORD)
            .map(feed -> feed.input().name())
            .toList();
    if (stamped.size() > 1
        || (stamped.size() == 1 && program.operators().stream().anyMatch(RunReport::usesTime))) {
      terminal.say(
          "note: with no TIMESTAMP COLUMN, the rows of %s were stamped 1 ms apart from 1970, in file order, and the results depend on that"
              .formatted(String.join(" and ", stamped)));
    }
  }

  /** Says what the clock has not reached. */
  void pending(List<PendingTimer> timers, boolean drained) {
    if (timers.isEmpty() || drained) {
      return;
    }
    List<String> streams =
        timers.stream()
            .map(timer -> program.streamOf(program.operator(timer.operator())))
            .distinct()
            .sorted()
            .toList();
    long next = timers.stream().mapToLong(PendingTimer::time).min().orElseThrow();
    boolean finite = timers.stream().anyMatch(timer -> !timer.repeating());
    terminal.say(
        "note: the clock stopped with work pending in %s, the next at %s; %s moves it on"
            .formatted(
                String.join(", ", streams),
                Timestamps.format(next),
                finite ? "--drain or --until TIME" : "--until TIME"));
  }

  private String place(Row error) {
    String source = error.getString(SOURCE);
    String position = error.getString(POSITION);
    for (Feed feed : feeds) {
      if (feed.input().name().equals(source) && position.matches("0:\\d+")) {
        return feed.place(Long.parseLong(position.substring(2)));
      }
    }
    return source + " at " + Timestamps.format(error.time());
  }

  private static boolean usesTime(Operator operator) {
    if ((operator instanceof Operator.Slice slice && !(slice.slicing() instanceof Slicing.ByRows))
        || operator instanceof Operator.Match
        || (operator instanceof Operator.Values values && values.ticks() != null)
        || operator.sources().stream()
            .anyMatch(source -> source.window() != null && source.window().lifetime() != null)) {
      return true;
    }
    if (!(operator instanceof Operator.Query query)) {
      return false;
    }
    OutputClause output = query.results().output();
    OutputClause.Rule rule = output == null ? null : output.rule();
    return rule instanceof OutputClause.Ticks
        || rule instanceof OutputClause.ByTime
        || Stream.concat(
                query.results().selection().items().stream(), Stream.ofNullable(query.where()))
            .anyMatch(expression -> Expressions.any(expression, RunReport::readsTime));
  }

  private static boolean readsTime(Expression node) {
    return node instanceof Expression.RowTime
        || (node instanceof Expression.Call call && call.function() == Builtin.NOW);
  }
}
