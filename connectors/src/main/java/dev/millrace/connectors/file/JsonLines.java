package dev.millrace.connectors.file;

import dev.millrace.connectors.field.RecordLayout;
import dev.millrace.connectors.json.DocumentEncoder;
import org.jspecify.annotations.Nullable;

/** Turns the records of a file into the JSON lines that a node takes for an input stream. */
public final class JsonLines {
  private final RecordLayout layout;
  private @Nullable DocumentEncoder encoder;

  /** The layout must use every column. */
  public JsonLines(RecordLayout layout) {
    this.layout = layout;
  }

  /**
   * JSON keeps its bytes, and so does an unreadable record, but for line breaks. Null if the record
   * has no bytes to send.
   *
   * @throws dev.millrace.connectors.UnwritableException for a row of CSV, if the stream's PATHs
   *     overlap
   */
  public byte @Nullable [] of(FileRecord record, boolean inJson) {
    if (!inJson && record.row() != null) {
      if (encoder == null) {
        encoder = new DocumentEncoder(layout);
      }
      return encoder.encode(record.row());
    }
    if (record.bytes() == null || record.bytes().length == 0) {
      return null;
    }
    byte[] line = record.bytes().clone();
    // A space would mend a string that is broken over two lines; a tab is refused there too.
    byte blank = (byte) (record.row() == null ? '\t' : ' ');
    for (int i = 0; i < line.length; i++) {
      line[i] = TextWindow.endsLine(line[i]) ? blank : line[i];
    }
    return line;
  }
}
