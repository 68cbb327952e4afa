package dev.millrace.connectors.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.millrace.connectors.field.RecordLayout;
import dev.millrace.model.Row;
import dev.millrace.model.plan.Origin;
import dev.millrace.model.plan.RecordFormat;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Reads a file as the rows of a stream. The same bytes always give the same records, so a reader
 * can resume by counting them. Columns from a key or a header are found by their names.
 */
public final class FileRows implements Closeable {
  private static final int SNIFFED_BYTES = 1 << 12;

  private final InputStream text;
  private final FileFormat format;
  private final RowSource rows;
  private final int[] tombstoneColumns;

  private FileRows(InputStream text, FileFormat format, RowSource rows, RecordLayout layout) {
    this.text = text;
    this.format = format;
    this.rows = rows;
    tombstoneColumns =
        layout.columnsOf(Origin.Part.TOMBSTONE).stream().mapToInt(Integer::intValue).toArray();
  }

  /**
   * Reads up to the first row.
   *
   * @param raw gzipped or not, in any encoding that {@link TextStreams} takes
   * @param name its extension gives the format
   * @param notes is told of what was assumed or left out
   * @throws FileException here or later, if the file does not fit the stream or is ambiguous
   */
  public static FileRows open(
      InputStream raw,
      String name,
      RecordLayout layout,
      FileOptions options,
      int recordBytes,
      Consumer<String> notes)
      throws IOException {
    return ofText(TextStreams.utf8(raw, options, notes), name, layout, options, recordBytes, notes);
  }

  /** The same for text that is in UTF-8 already. */
  public static FileRows ofText(
      InputStream text,
      String name,
      RecordLayout layout,
      FileOptions options,
      int recordBytes,
      Consumer<String> notes)
      throws IOException {
    TextWindow window = new TextWindow(text);
    FileFormat format = formatOf(window, name, options, layout.format() == RecordFormat.CSV);
    RowSource rows =
        format == FileFormat.JSON
            ? new JsonRows(new JsonRecords(window, recordBytes), layout, notes)
            : new CsvRows(window, format, layout, options, recordBytes, notes);
    return new FileRows(text, format, rows, layout);
  }

  public FileFormat format() {
    return format;
  }

  /** The next record, or null at the end. */
  public @Nullable FileRecord next() throws IOException {
    FileRecord record = rows.next();
    Row row = record == null ? null : record.row();
    for (int column : tombstoneColumns) {
      if (row != null && row.isNull(column)) {
        row.setBoolean(column, false);
      }
    }
    return record;
  }

  @Override
  public void close() throws IOException {
    text.close();
  }

  /** The option's, else the extension's, else CSV if the first line looks like it. */
  static FileFormat formatOf(TextWindow text, String name, FileOptions options, boolean likelyCsv)
      throws IOException {
    text.skipToText();
    String line = new String(text.copy(0, text.lineEnd(0, SNIFFED_BYTES)), ISO_8859_1);
    if (line.startsWith("PK\u0003\u0004")) {
      throw new FileException(
          "it is a zip archive or a workbook; unpack it, or save the sheet as CSV");
    }
    FileFormat named = options.format() == null ? FileFormat.ofName(name) : options.format();
    if (named != null) {
      return named;
    }
    boolean delimited = likelyCsv || line.chars().anyMatch(c -> ",;\t|".indexOf(c) >= 0);
    boolean json =
        line.stripLeading().startsWith("[") || line.contains("{") || line.contains("\":");
    return delimited && !json ? FileFormat.CSV : FileFormat.JSON;
  }
}
