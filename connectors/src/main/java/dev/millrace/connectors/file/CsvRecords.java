package dev.millrace.connectors.file;

import dev.millrace.connectors.csv.Cells;
import dev.millrace.connectors.csv.CsvScanner;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Cuts a file into CSV records. A stray quote costs its own line, and no other. */
final class CsvRecords {
  /** A record's cells, or else its fault and, unless they are too many, its bytes. */
  @SuppressWarnings("ArrayRecordComponent") // Handed on without a copy, and never compared.
  record Entry(long line, @Nullable Cells cells, byte @Nullable [] bytes, @Nullable String fault) {}

  private final TextWindow text;
  private final CsvScanner scanner;
  private final boolean tabs;
  private final int limit;

  /** How far ahead a quote was open in vain. Not looking there again keeps the time linear. */
  private int searched;

  CsvRecords(TextWindow text, char delimiter, boolean trims, int limit) {
    this.text = text;
    this.limit = limit;
    scanner = new CsvScanner(delimiter, trims);
    tabs = delimiter == '\t';
  }

  /** The next record that has a value in some cell, or null at the end. */
  @Nullable Entry next() throws IOException {
    while (true) {
      text.skipToText();
      if (text.at(0) < 0) {
        return null;
      }
      Entry record = read();
      if (record.cells() == null || record.cells().filledSize() > 0) {
        return record;
      }
    }
  }

  private Entry read() throws IOException {
    long line = text.line();
    int lineLength = text.lineEnd(0, limit + 1);
    if (lineLength > limit) {
      text.skipRestOfLine();
      searched = 0;
      return new Entry(line, null, null, LineReader.tooLong(limit));
    }
    int length = scan(lineLength, true, true);
    if (length < 0 && searched <= 0) {
      length = scanLines();
    }
    // Much TSV knows no quoting, and has cells that merely begin with a quote.
    if (length < 0 && tabs) {
      length = scan(lineLength, true, false);
    }
    byte[] bytes = text.copy(0, length < 0 ? lineLength : length);
    searched = Math.max(0, searched - bytes.length - 1);
    if (length > lineLength) {
      text.skip(length);
    } else {
      text.skipInLine(lineLength);
    }
    return length < 0
        ? new Entry(line, null, bytes, CsvScanner.BAD_QUOTE_REASON)
        : new Entry(line, scanner.cells(bytes), bytes, null);
  }

  private int scanLines() throws IOException {
    while (true) {
      int length =
          scan(Math.min(text.size(), limit + 1), text.ended() && text.size() <= limit, true);
      if (length >= 0 && length <= limit) {
        return length;
      }
      if (length != CsvScanner.INCOMPLETE || text.size() > limit) {
        searched = Math.min(scanner.reached() - text.start(), limit);
        return CsvScanner.BAD_QUOTE;
      }
      // A long record is scanned again only each time that it has doubled.
      text.at(text.size() < 1 << 16 ? text.size() : Math.min(2 * text.size(), limit));
    }
  }

  private int scan(int length, boolean last, boolean quoting) {
    int end = scanner.scan(text.array(), text.start(), text.start() + length, last, quoting);
    return end < 0 ? end : end - text.start();
  }
}
