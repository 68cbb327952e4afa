package dev.millrace.connectors.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.connectors.UnreadableException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;

/** One CSV record: its bytes, and where its cells are in them. */
public final class Cells {
  private final byte[] bytes;

  /** A start and an end for each cell, inside any quotes. A quoted cell's start is inverted. */
  private final int[] bounds;

  Cells(byte[] bytes, int[] bounds) {
    this.bytes = bytes;
    this.bounds = bounds;
  }

  public byte[] bytes() {
    return bytes;
  }

  public int size() {
    return bounds.length / 2;
  }

  public boolean quoted(int cell) {
    return bounds[2 * cell] < 0;
  }

  public int start(int cell) {
    return quoted(cell) ? ~bounds[2 * cell] : bounds[2 * cell];
  }

  public int end(int cell) {
    return bounds[2 * cell + 1];
  }

  public boolean isEmpty(int cell) {
    return start(cell) == end(cell);
  }

  /** Whether it has nothing but spaces. */
  public boolean isBlank(int cell) {
    for (int at = start(cell); at < end(cell); at++) {
      if (bytes[at] != ' ') {
        return false;
      }
    }
    return true;
  }

  /** How many cells there are up to the last that is not blank. */
  public int filledSize() {
    int size = size();
    while (size > 0 && isBlank(size - 1)) {
      size--;
    }
    return size;
  }

  public boolean allQuoted() {
    for (int cell = 0; cell < size(); cell++) {
      if (!quoted(cell)) {
        return false;
      }
    }
    return true;
  }

  /** The text, with U+FFFD for bytes that are not UTF-8. */
  public String looseText(int cell) {
    String text = new String(bytes, start(cell), end(cell) - start(cell), UTF_8);
    return quoted(cell) && text.indexOf('"') >= 0 ? text.replace("\"\"", "\"") : text;
  }

  /** Throws {@link UnreadableException} if the cell is not UTF-8. */
  public String text(int cell) {
    String text = looseText(cell);
    if (text.indexOf('\uFFFD') >= 0) {
      try {
        UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes, start(cell), end(cell) - start(cell)));
      } catch (CharacterCodingException e) {
        throw new UnreadableException("value " + (cell + 1) + " is not UTF-8");
      }
    }
    return text;
  }
}
