package dev.millrace.connectors.file;

import dev.millrace.connectors.csv.Cells;
import dev.millrace.connectors.csv.CsvScanner;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One of a file's first lines, read with one delimiter as if it were the header.
 *
 * @param start its offset in the window
 */
record CsvHeader(long line, int start, char delimiter, Cells cells) {
  private static final int SEARCHED_LINES = 100;
  private static final int SEARCHED_BYTES = 1 << 20;

  /** Says whether it has seen enough. */
  interface Judge {
    boolean accepts(CsvHeader candidate);
  }

  /** Shows a judge each reading of each first line, without moving the window. */
  static void search(TextWindow text, FileFormat format, FileOptions options, Judge judge)
      throws IOException {
    List<Character> delimiters = new ArrayList<>(List.of(format.delimiter(), '\t', ';', '|', ','));
    delimiters.remove(delimiters.lastIndexOf(format.delimiter()));
    if (options.delimiter() != 0) {
      delimiters = List.of(options.delimiter());
    }
    int wanted = options.headerLine();
    int start = 0;
    for (long line = text.line();
        line < text.line() + Math.max(SEARCHED_LINES, wanted)
            && start < SEARCHED_BYTES
            && text.at(start) >= 0;
        line++) {
      int end = text.lineEnd(start, start + SEARCHED_BYTES);
      for (char delimiter : delimiters) {
        Cells cells = wanted > 0 && line != wanted ? null : read(text, start, delimiter);
        if (cells != null
            && cells.filledSize() > 0
            && judge.accepts(new CsvHeader(line, start, delimiter, cells))) {
          return;
        }
      }
      start = end + (text.at(end) == '\r' && text.at(end + 1) == '\n' ? 2 : 1);
    }
  }

  List<String> names() {
    return IntStream.range(0, cells.size())
        .mapToObj(cell -> cells.looseText(cell).strip())
        .toList();
  }

  /** Whether spaces stand beside a delimiter, as layout that the rows will have too. */
  boolean isPadded() {
    CsvScanner exact = new CsvScanner(delimiter, false);
    exact.scan(cells.bytes(), 0, cells.bytes().length, true, true);
    Cells written = exact.cells(cells.bytes());
    return IntStream.range(0, cells.size())
        .anyMatch(
            cell ->
                written.start(cell) != cells.start(cell) || written.end(cell) != cells.end(cell));
  }

  /** Moves the window to the first row. */
  void pass(TextWindow text, Consumer<String> notes) {
    if (start > 0) {
      notes.accept("the header is on line %d, and what is above it is left out".formatted(line));
    }
    text.skip(start + cells.bytes().length);
  }

  private static @Nullable Cells read(TextWindow text, int start, char delimiter)
      throws IOException {
    CsvScanner scanner = new CsvScanner(delimiter, true);
    while (true) {
      int from = text.start();
      int end = scanner.scan(text.array(), from + start, from + text.size(), text.ended(), true);
      if (end >= 0) {
        return scanner.cells(text.copy(start, end - from));
      }
      if (end == CsvScanner.BAD_QUOTE || text.size() - start > SEARCHED_BYTES) {
        return null;
      }
      text.fill();
    }
  }
}
