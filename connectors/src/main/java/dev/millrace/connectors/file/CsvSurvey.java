package dev.millrace.connectors.file;

import dev.millrace.connectors.csv.Cells;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Tallies the columns of a CSV sample, whose header it must find with no names to look for. */
final class CsvSurvey {
  private CsvSurvey() {}

  static Inference.Survey of(
      TextWindow text,
      FileFormat format,
      FileOptions options,
      int limit,
      Inference.Skipped skipped,
      Consumer<String> notes)
      throws IOException {
    List<CsvHeader> readings = new ArrayList<>();
    CsvHeader.search(text, format, options, reading -> !readings.add(reading));
    if (readings.isEmpty()) {
      return new Inference.Survey(0, List.of(), true);
    }
    CsvHeader header = header(readings);
    boolean named = options.headerLine() != 0;
    if (options.headerLine() < 0 && header.names().stream().anyMatch(CsvSurvey::isValue)) {
      throw new FileException(
          header.line(),
          "this has numbers or dates, so it may be a row or the header; say --header none or --header "
              + header.line());
    }
    if (named) {
      header.pass(text, notes);
    }
    Map<Integer, Inference.Seen> columns = new LinkedHashMap<>();
    List<String> names = header.names();
    for (int cell = 0; cell < names.size(); cell++) {
      String name = named ? names.get(cell) : "col" + (cell + 1);
      if (!name.isEmpty() && named && names.indexOf(name) < cell) {
        throw new FileException(
            header.line(), "the header has two columns named " + name + "; rename one of them");
      }
      if (!name.isEmpty()) {
        columns.put(cell, new Inference.Seen(List.of(name), new ColumnTally(true, options)));
      }
    }
    CsvRecords records = new CsvRecords(text, header.delimiter(), true, limit);
    long rows = 0;
    boolean totalIsData = false;
    CsvRecords.Entry next = records.next();
    while (next != null) {
      CsvRecords.Entry record = next;
      next = records.next();
      Cells cells = record.cells();
      boolean total = cells != null && CsvRows.isHeadedLikeTotal(cells);
      totalIsData |= total && next != null;
      if (cells == null) {
        skipped.add(record.line(), record.fault());
      } else if (total && !totalIsData) {
        skipped.add(record.line(), "it is taken for a sum of the other rows");
      } else if (cells.size() < header.cells().filledSize() || cells.filledSize() > names.size()) {
        skipped.add(record.line(), "it has more or fewer values than the header");
      } else if (!named || !Arrays.equals(cells.bytes(), header.cells().bytes())) {
        rows++;
        add(record.line(), cells, columns, options.nulls());
      }
    }
    return new Inference.Survey(rows, List.copyOf(columns.values()), true);
  }

  private static void add(
      long line, Cells cells, Map<Integer, Inference.Seen> columns, @Nullable Set<String> nulls) {
    columns.forEach(
        (cell, column) -> {
          String value = cell < cells.size() ? cells.looseText(cell).strip() : "";
          if (!value.isEmpty() && !(nulls == null ? Words.isNull(value) : nulls.contains(value))) {
            column.tally().add(line, value, false);
          }
        });
  }

  /**
   * The delimiter is the one that cuts the most lines into one number of cells, and the header the
   * first of those lines to name them all. A comma loses a tie, since decimal commas cut too.
   */
  private static CsvHeader header(List<CsvHeader> readings) {
    List<CsvHeader> table =
        readings.stream()
            .collect(
                Collectors.groupingBy(
                    reading -> reading.delimiter() + "" + reading.cells().size(),
                    LinkedHashMap::new,
                    Collectors.toList()))
            .values()
            .stream()
            .max(
                Comparator.comparingLong(CsvSurvey::weight)
                    .thenComparing(lines -> lines.get(0).delimiter() != ','))
            .orElseThrow();
    int widest = table.stream().mapToInt(line -> line.cells().filledSize()).max().orElseThrow();
    // The first column may be an index without a name.
    return table.stream()
        .filter(line -> IntStream.range(1, widest).noneMatch(line.cells()::isEmpty))
        .findFirst()
        .filter(line -> line.names().stream().noneMatch(CsvSurvey::isValue))
        .orElse(table.get(0));
  }

  /** Any delimiter that a file lacks cuts all its lines into one cell, so that counts for less. */
  private static long weight(List<CsvHeader> lines) {
    return lines.size() * (lines.get(0).cells().size() > 1 ? 4L : 1L);
  }

  private static boolean isValue(String name) {
    return NumberSpelling.plain(name, true) != null
        || NumberSpelling.plain(name, false) != null
        || DateSpelling.of(name) != null
        || name.matches("\\d{4}-\\d\\d-\\d\\d.*");
  }
}
