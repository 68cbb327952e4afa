package dev.millrace.connectors.file;

import dev.millrace.connectors.field.RecordLayout;
import dev.millrace.model.plan.Origin;
import dev.millrace.model.plan.RecordFormat;
import java.io.IOException;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the header of a file by the names of a stream's columns, and each column's cell by it. */
final class CsvColumns {
  private static final Pattern PUNCTUATION = Pattern.compile("[\\s\\u00A0_.-]+");

  /** Ways to compare names, the strictest first. */
  private static final List<UnaryOperator<String>> FOLDS =
      List.of(name -> name, CsvColumns::fold, CsvColumns::loosely);

  private final RecordLayout layout;
  private final CsvHeader header;
  private final boolean named;

  /** For each column its cell, or -1. */
  private final int[] cells;

  private @Nullable String doubled;

  private CsvColumns(RecordLayout layout, CsvHeader header, boolean named) {
    this.layout = layout;
    this.header = header;
    this.named = named;
    cells = new int[layout.schema().size()];
    Arrays.setAll(cells, column -> named || column >= header.cells().size() ? -1 : column);
    if (named) {
      FOLDS.forEach(this::match);
    }
  }

  /** Moves the window to the first row. Null if the file has no text. */
  static @Nullable CsvColumns find(
      TextWindow text,
      FileFormat format,
      RecordLayout layout,
      FileOptions options,
      Consumer<String> notes)
      throws IOException {
    boolean named = options.headerLine() != 0;
    List<CsvColumns> readings = new ArrayList<>();
    CsvHeader.search(
        text,
        format,
        options,
        candidate -> {
          readings.add(new CsvColumns(layout, candidate, named));
          return readings.get(readings.size() - 1).missing().isEmpty();
        });
    // Among equals the first wins, and of one line the reading with the most cells.
    CsvColumns best =
        readings.stream()
            .min(
                Comparator.comparingInt((CsvColumns reading) -> reading.missing().size())
                    .thenComparingLong(reading -> reading.header.line())
                    .thenComparingInt(reading -> -reading.header.cells().size()))
            .orElse(null);
    if (best != null
        && options.headerLine() < 0
        && layout.format() == RecordFormat.CSV
        && best.matchesNothing()
        && best.header.cells().size() == best.cells.length) {
      notes.accept("it has no header, so its values go by position, as on the stream's topic");
      return new CsvColumns(layout, best.header, false);
    }
    if (best != null) {
      best.check(options, notes);
      if (named) {
        best.header.pass(text, notes);
      }
    } else if (options.headerLine() > 0) {
      throw new FileException(options.headerLine(), "there is no header here, as --header says");
    } else if (new CsvRecords(text, format.delimiter(), true, 1 << 20).next() != null) {
      throw new FileException(
          "none of its first lines is CSV; --input-format names another format");
    }
    return best;
  }

  CsvHeader header() {
    return header;
  }

  /** Whether the header names the columns, rather than being a row. */
  boolean named() {
    return named;
  }

  /** The column's cell, or -1. */
  int cell(int column) {
    return cells[column];
  }

  private void match(UnaryOperator<String> fold) {
    List<String> names = header.names().stream().map(fold).toList();
    int[] taken = cells.clone();
    for (int column = 0; column < cells.length; column++) {
      if (cells[column] >= 0) {
        continue;
      }
      String path = layout.valuePath(column);
      // A header such as "Price ($)" is a JSON path only in quotes.
      path = path == null ? null : path.replaceFirst("(?s)^(?:\"(.*)\"|\\['(.*)'])$", "$1$2");
      String name =
          fold.apply(path != null && names.contains(fold.apply(path)) ? path : name(column));
      int[] fitting =
          IntStream.range(0, names.size())
              .filter(cell -> names.get(cell).equals(name))
              .filter(cell -> Arrays.stream(taken).noneMatch(other -> other == cell))
              .toArray();
      cells[column] = fitting.length == 0 ? -1 : fitting[0];
      doubled = fitting.length > 1 ? name(column) : doubled;
    }
  }

  private String name(int column) {
    return layout.schema().column(column).name();
  }

  /** What is left of a name without its case, spaces and punctuation. */
  static String loosely(String name) {
    return PUNCTUATION.matcher(fold(name)).replaceAll("");
  }

  private static String fold(String name) {
    return Normalizer.normalize(name, Normalizer.Form.NFC).toLowerCase(Locale.ROOT);
  }

  private boolean matchesNothing() {
    return Arrays.stream(cells).allMatch(cell -> cell < 0);
  }

  private List<String> missing() {
    return IntStream.range(0, cells.length)
        .filter(column -> cells[column] < 0)
        .filter(column -> layout.origin(column).part() != Origin.Part.TOMBSTONE)
        .mapToObj(this::name)
        .toList();
  }

  private void check(FileOptions options, Consumer<String> notes) throws FileException {
    List<String> missing = missing();
    String has = "%.300s".formatted(String.join(", ", header.names()));
    if (doubled != null) {
      throw new FileException(
          header.line(), "the header has two columns named " + doubled + "; rename one of them");
    }
    if (missing.isEmpty()) {
      return;
    }
    if (matchesNothing()) {
      throw new FileException(
          header.line(),
          "no header names the stream's columns (%s); this line has %s; if it is a row, --header none reads the values by position, and --input-format json reads JSON"
              .formatted(String.join(", ", missing), has));
    }
    String lack =
        "%s has no %s %s"
            .formatted(
                named ? "the header" : "the first row",
                missing.size() == 1 ? "column" : "columns",
                String.join(", ", missing));
    if (!options.allowsMissingColumns()) {
      throw new FileException(
          header.line(),
          "%s; it has %s; give a column another header with PATH 'name', or read it as NULL with --missing-columns null"
              .formatted(lack, has));
    }
    notes.accept(lack + ", read as NULL");
  }
}
