package dev.millrace.connectors.file;

import java.io.IOException;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a file into its JSON objects: one to a line, indented over many, or in an array. It only
 * finds where each ends, and never lets a broken one swallow the next.
 */
final class JsonRecords {
  private final TextWindow text;
  private final int limit;

  /** For each level of the object that is being scanned, whether it is an array. */
  private final BitSet arrays = new BitSet();

  private boolean inArray;
  private boolean seenObject;

  /** Whether the last object had a line to itself, so that the next likely has too. */
  private boolean inLines;

  JsonRecords(TextWindow text, int limit) {
    this.text = text;
    this.limit = limit;
  }

  /** The next record, which has no row, and a problem only if it is too long or cut off. */
  @Nullable FileRecord next() throws IOException {
    int indent = 0;
    while (true) {
      long before = text.line();
      text.skipToText();
      indent = text.line() == before ? indent : 0;
      int next = text.at(0);
      if (next < 0) {
        return unclosedArray();
      } else if (next == '{') {
        return object(indent);
      } else if (next == '[' && !inArray && opensArray()) {
        inArray = true;
      } else if (next == ']' && inArray) {
        inArray = false;
      } else if (next != ' ' && next != '\t' && (next != ',' || !seenObject)) {
        return inArray ? element() : take(text.lineEnd(0, limit + 1));
      }
      text.skipInLine(1);
      indent++;
    }
  }

  private @Nullable FileRecord unclosedArray() {
    if (!inArray) {
      return null;
    }
    inArray = false;
    return new FileRecord(
        text.line(), new byte[0], null, "the array has no closing ]: the file may be cut short");
  }

  /** Among objects on lines of their own, an array is one more record, and a wrong one. */
  private boolean opensArray() throws IOException {
    int first = firstAfterSpace(1);
    return !inLines && (first == '{' || first == ']');
  }

  private int firstAfterSpace(int from) throws IOException {
    int at = from;
    while (at < limit && text.at(at) >= 0 && text.at(at) <= ' ') {
      at++;
    }
    return text.at(at);
  }

  private FileRecord object(int indent) throws IOException {
    seenObject = true;
    if (inLines) {
      int length = text.lineEnd(0, limit + 1);
      if (length > limit || text.at(length - 1) == '}') {
        return take(length);
      }
    }
    long line = text.line();
    FileRecord record = scan(indent);
    // This waits for one more byte, which whoever writes lines has sent with the object.
    inLines = !inArray && text.line() == line && (inLines || TextWindow.endsLine(text.at(0)));
    return record;
  }

  /** Something in an array that is no object. */
  private FileRecord element() throws IOException {
    if (text.at(0) == '[' || text.at(0) == '"') {
      return scan(0);
    }
    int length = 1;
    while (length <= limit && text.at(length) > ' ' && ",]{".indexOf(text.at(length)) < 0) {
      length++;
    }
    return take(length);
  }

  /** Bytes of one line, or all the rest of it if they are too many. */
  private FileRecord take(int length) throws IOException {
    if (length > limit) {
      text.skipRestOfLine();
      return tooLong(text.line());
    }
    FileRecord record = new FileRecord(text.line(), text.copy(0, length), null, null);
    text.skipInLine(length);
    return record;
  }

  private FileRecord scan(int indent) throws IOException {
    long line = text.line();
    boolean cut = false;
    boolean inString = false;
    boolean escaped = false;
    boolean spread = false;
    int depth = 0;
    int column = Integer.MAX_VALUE;
    int previous = 0;
    int length = 0;
    int at = 0;
    for (int next = text.at(0); next >= 0; next = text.at(++at)) {
      if (TextWindow.endsLine(next)) {
        spread |= length == 1;
        column = 0;
        inString = false;
        escaped = false;
      } else if (inString) {
        inString = escaped || next != '"';
        escaped = !escaped && next == '\\';
        length = at + 1;
      } else if (next == ' ' || next == '\t') {
        column += column == Integer.MAX_VALUE ? 0 : 1;
      } else {
        if (next == '{' && column <= indent && !(spread && takesValue(previous, depth))) {
          break;
        }
        if (next == '{' || next == '[') {
          arrays.set(Math.min(++depth, limit), next == '[');
        }
        depth -= next == '}' || next == ']' ? 1 : 0;
        inString = next == '"';
        column = Integer.MAX_VALUE;
        previous = next;
        length = at + 1;
      }
      if (depth == 0 && !inString) {
        break;
      }
      if (at > limit) {
        cut = true;
        text.skip(at);
        at = 0;
        length = 0;
      }
    }
    FileRecord record =
        cut || length > limit
            ? tooLong(line)
            : new FileRecord(line, text.copy(0, length), null, null);
    text.skip(length);
    return record;
  }

  private boolean takesValue(int previous, int depth) {
    return previous == ':' || previous == '[' || (previous == ',' && arrays.get(depth));
  }

  private FileRecord tooLong(long line) {
    return new FileRecord(line, null, null, LineReader.tooLong(limit));
  }
}
