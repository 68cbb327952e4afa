package dev.millrace.connectors.csv;

import java.util.Arrays;

/**
 * Finds the cells and the end of one record. It works on bytes and keeps nothing between records,
 * so that its caller can reject a bad one with its original bytes, and go on at the next line.
 */
public final class CsvScanner {
  /** The record may go on past the bytes that are there. */
  public static final int INCOMPLETE = -1;

  /** A quote is never closed, or more than spaces follow it in its cell. */
  public static final int BAD_QUOTE = -2;

  public static final String BAD_QUOTE_REASON =
      "a quoted value is not closed, or text follows its closing quote; write a quote within it twice";

  private static final int MOST_CELLS = 1 << 16;

  private final byte delimiter;
  private final boolean trims;
  private int[] bounds = new int[32];
  private int count;
  private int lastQuote;

  /** {@code trims} leaves out the spaces around a cell that has no quotes. */
  public CsvScanner(char delimiter, boolean trims) {
    this.delimiter = (byte) delimiter;
    this.trims = trims;
  }

  /**
   * The index of the line break that ends the record, or {@code to} if that ends it, or a fault.
   *
   * @param last whether no bytes will follow {@code to}
   * @param quoting whether quotes are more than text
   */
  public int scan(byte[] bytes, int from, int to, boolean last, boolean quoting) {
    count = 0;
    int at = from;
    while (true) {
      int cell = at;
      at = skipSpaces(bytes, at, to);
      if (quoting && at < to && bytes[at] == '"') {
        lastQuote = at;
        int close = closingQuote(bytes, at + 1, to);
        if (close == to) {
          return last ? BAD_QUOTE : INCOMPLETE;
        }
        add(~(at + 1 - from), close - from);
        at = skipSpaces(bytes, close + 1, to);
        if (at < to && !endsCell(bytes[at])) {
          return BAD_QUOTE;
        }
      } else {
        int start = trims ? at : cell;
        while (at < to && !endsCell(bytes[at])) {
          at++;
        }
        int end = at;
        while (trims && end > start && bytes[end - 1] == ' ') {
          end--;
        }
        add(start - from, end - from);
      }
      if (at == to) {
        return last ? to : INCOMPLETE;
      }
      if (bytes[at] != delimiter) {
        return at;
      }
      at++;
    }
  }

  /** The index of the last opening quote that was scanned. */
  public int reached() {
    return lastQuote;
  }

  /** The record that was just scanned, given its own bytes. */
  public Cells cells(byte[] record) {
    return new Cells(record, Arrays.copyOf(bounds, count));
  }

  private boolean endsCell(byte next) {
    return next == delimiter || next == '\n' || next == '\r';
  }

  private static int skipSpaces(byte[] bytes, int from, int to) {
    int at = from;
    while (at < to && bytes[at] == ' ') {
      at++;
    }
    return at;
  }

  private static int closingQuote(byte[] bytes, int from, int to) {
    for (int at = from; at < to; at++) {
      if (bytes[at] == '"' && (++at == to || bytes[at] != '"')) {
        return at - 1;
      }
    }
    return to;
  }

  /** Past the most cells, one more stands for all the rest, which bounds the memory. */
  private void add(int start, int end) {
    if (count > 2 * MOST_CELLS) {
      bounds[count - 1] = end;
      return;
    }
    if (count == bounds.length) {
      bounds = Arrays.copyOf(bounds, 2 * count);
    }
    bounds[count++] = start;
    bounds[count++] = end;
  }
}
