package dev.millrace.connectors.file;

import dev.millrace.model.Type;
import dev.millrace.model.text.Unit;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds the stream that fits a file, in one pass and bounded memory. */
public final class Inference {
  /** Only a name like this makes a column of large numbers one of times. */
  private static final Pattern TIME_NAME =
      Pattern.compile("(?i).*(time|date|epoch|created|updated).*|(.*_)?(ts|t|at)(_.*)?");

  /** A column of the sample: the steps to it in JSON, or its one name in CSV. */
  record Seen(List<String> steps, ColumnTally tally) {}

  /** What the records of a sample hold. */
  record Survey(long rows, List<Seen> columns, boolean inCsv) {}

  private final Survey survey;
  private final Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
  private final List<Sample.Field> fields = new ArrayList<>();
  private final List<Sample.Time> times = new ArrayList<>();
  private @Nullable Unit unit;

  private Inference(Survey survey) {
    this.survey = survey;
  }

  /** Reads text that is in UTF-8. Throws {@link FileException} if no stream can be told from it. */
  public static Sample of(
      InputStream text, String name, FileOptions options, int recordBytes, Consumer<String> notes)
      throws IOException {
    TextWindow window = new TextWindow(text);
    FileFormat format = FileRows.formatOf(window, name, options, false);
    Skipped skipped = new Skipped();
    Survey survey =
        format == FileFormat.JSON
            ? JsonSurvey.of(new JsonRecords(window, recordBytes), options, skipped)
            : CsvSurvey.of(window, format, options, recordBytes, skipped, notes);
    if (skipped.count > 0) {
      notes.accept(
          "%d of its records cannot be read, such as %s".formatted(skipped.count, skipped.first));
    }
    if (survey.columns().isEmpty()) {
      throw new FileException("it has no rows with fields, so there is nothing to infer from");
    }
    return new Inference(survey).sample();
  }

  /** Counts the records that were left out. */
  static final class Skipped {
    private long count;
    private String first = "";

    void add(long line, @Nullable String problem) {
      if (count++ == 0) {
        first = "line " + line + ": " + problem;
      }
    }
  }

  private Sample sample() throws FileException {
    ColumnTally.reconcile(survey.columns().stream().map(Seen::tally).toList());
    for (Seen column : survey.columns()) {
      add(column);
    }
    Sample.Time time =
        times.stream().min(Comparator.comparingLong(Sample.Time::disorder)).orElse(null);
    String format =
        unit == null || unit == Unit.MILLISECOND
            ? null
            : unit.name().toLowerCase(Locale.ROOT).replaceFirst("(?<=.)second", "") + "s";
    return new Sample(survey.rows(), fields, time, format);
  }

  private void add(Seen column) throws FileException {
    ColumnTally tally = column.tally();
    String name = freshName(String.join("_", column.steps()));
    if (tally.ambiguousDate() != null) {
      throw new FileException(
          "column %s has \"%s\", which is ambiguous: say --date-order dmy if the day is first, or --date-order mdy if the month is"
              .formatted(name, tally.ambiguousDate()));
    }
    Type type = tally.type();
    ColumnTally.Findings found = tally.findings();
    long disorder = found.disorder.furthest;
    Unit itsUnit = TIME_NAME.matcher(name).matches() ? tally.epochUnit() : null;
    // A stream has one TIMESTAMP FORMAT.
    if (itsUnit != null && (unit == null || unit == itsUnit)) {
      unit = itsUnit;
      type = Type.TIMESTAMP;
      disorder = itsUnit.toMicros(disorder + (found.fractions ? 1 : 0));
      disorder += itsUnit == Unit.NANOSECOND && found.disorder.rowsBehind > 0 ? 1 : 0;
    }
    if (type == Type.TIMESTAMP && tally.values() == survey.rows()) {
      times.add(new Sample.Time(name, disorder, found.disorder.rowsBehind));
    }
    String remark = tally.values() == 0 ? "no row has a value" : null;
    if (found.misfits > 0) {
      remark =
          "rows whose value is no %s will be rejected: %d, the first on line %d"
              .formatted(type, found.misfits, found.firstMisfit);
    }
    fields.add(new Sample.Field(name, type, path(column.steps(), name), remark));
  }

  /** In CSV, a name matches its header whatever their case and punctuation. */
  private String freshName(String wanted) {
    String base = wanted.replaceAll("\\p{Cntrl}+", " ").strip();
    if (survey.inCsv() && base.matches("[A-Za-z][A-Za-z0-9_ .-]*")) {
      base = base.replaceAll("[ .-]+", "_");
    }
    base = base.isEmpty() ? "field" : base;
    String name = base;
    for (int suffix = 2; !names.add(name); suffix++) {
      name = base + "_" + suffix;
    }
    return name;
  }

  private @Nullable String path(List<String> steps, String name) {
    if (steps.size() == 1
        && (steps.get(0).equals(name)
            || (survey.inCsv()
                && CsvColumns.loosely(steps.get(0)).equals(CsvColumns.loosely(name))))) {
      return null;
    }
    return steps.stream()
        .map(
            step ->
                step.matches("\\w+")
                    ? "." + step
                    : step.contains("\"") ? "['" + step + "']" : ".\"" + step + "\"")
        .collect(Collectors.joining())
        .replaceFirst("^\\.", "");
  }
}
