package dev.millrace.api.environment;

import dev.millrace.api.query.Pipeline;
import dev.millrace.model.Column;
import dev.millrace.model.ErrorStream;
import dev.millrace.model.diagnostic.Diagnostic;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A query or program that runs. Thread-safe. */
public abstract class Project {
  private final String name;
  private final List<Diagnostic> warnings;

  /** The topic of each input stream. */
  final Map<String, String> inputs = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  /** The columns of each output stream. */
  final Map<String, List<Column>> outputs = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  private volatile boolean dropped;

  Project(String name, List<Diagnostic> warnings) {
    this.name = name;
    this.warnings = List.copyOf(warnings);
    outputs.put(ErrorStream.NAME, ErrorStream.SCHEMA.columns());
  }

  public final String name() {
    return name;
  }

  /** What the planner found doubtful, if this environment deployed it. */
  public final List<Diagnostic> warnings() {
    return warnings;
  }

  /**
   * Sends rows to an input stream. Each is a record, a bean, a map, or the text of a JSON object.
   *
   * @throws IllegalArgumentException after sending the others, if a row does not fit the columns
   */
  public final void publish(String stream, Object... rows) {
    publish(stream, Arrays.asList(rows));
  }

  /** The same for a collection of rows. */
  public final void publish(String stream, Iterable<?> rows) {
    check("input", stream, inputs.keySet());
    report(send(stream, Json.lines(rows)));
  }

  /** Promises that no row before this time will follow, which closes the windows up to it. */
  public abstract void advanceClock(Instant time);

  /** The rows of a query that was executed, from the first. */
  public final Subscription results() {
    return subscribe(Pipeline.RESULT);
  }

  /** The rows of an output stream, or of {@code ERRORS}, from the first. */
  public final Subscription subscribe(String stream) {
    check("output", stream, outputs.keySet());
    return follow(stream, true);
  }

  /** Only the rows that are published from now on. */
  public final Subscription subscribeToNew(String stream) {
    check("output", stream, outputs.keySet());
    return follow(stream, false);
  }

  /** Answers SQL over the PUBLIC windows. Its {@code ?} marks take the parameters. */
  public final List<Row> snapshot(String sql, @Nullable Object... parameters) {
    return query(sql, Json.parameters(parameters));
  }

  /** Ends the project and removes its state. On a node, its input and output topics stay. */
  public final void drop() {
    remove();
    dropped = true;
  }

  /** Says what was wrong with the rows that could not be used, if there were any. */
  abstract Optional<String> send(String stream, List<byte[]> lines);

  abstract Subscription follow(String stream, boolean fromBeginning);

  abstract List<Row> query(String sql, List<@Nullable Object> parameters);

  abstract void remove();

  final boolean isDropped() {
    return dropped;
  }

  final Optional<String> topicOf(String stream) {
    return Optional.ofNullable(inputs.get(stream));
  }

  final List<Column> columnsOf(String stream) {
    return Objects.requireNonNull(outputs.get(stream));
  }

  static String unusable(String stream, long count, int total, long row, String detail) {
    return "%d of %d rows do not fit %s, and the others were taken; row %d: %s"
        .formatted(count, total, stream, row, detail);
  }

  static void report(Optional<String> problem) {
    if (problem.isPresent()) {
      throw new IllegalArgumentException(problem.get());
    }
  }

  private void check(String kind, String stream, Set<String> known) {
    if (!known.contains(stream)) {
      throw new IllegalArgumentException(
          "%s has no %s stream '%s'; it has %s"
              .formatted(name, kind, stream, known.isEmpty() ? "none" : String.join(", ", known)));
    }
  }
}
