package dev.millrace.connectors.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.connectors.csv.CsvEncoder;
import dev.millrace.connectors.json.JsonEncoder;
import dev.millrace.model.Row;
import dev.millrace.model.Schema;
import java.util.Arrays;
import java.util.function.Function;

/** Writes rows as the lines of a file, in UTF-8. It belongs to one thread. */
public final class FileEncoder {
  private final String header;
  private final Function<Row, byte[]> lines;

  private FileEncoder(String header, Function<Row, byte[]> lines) {
    this.header = header;
    this.lines = lines;
  }

  /** {@code forSpreadsheet} defuses formulas in CSV and TSV, and marks the file as UTF-8. */
  public static FileEncoder of(FileFormat format, Schema schema, boolean forSpreadsheet) {
    if (format == FileFormat.JSON) {
      return new FileEncoder("", new JsonEncoder(schema)::encode);
    }
    CsvEncoder csv = new CsvEncoder(schema.columns(), format.delimiter(), forSpreadsheet);
    return new FileEncoder(
        (forSpreadsheet ? "\uFEFF" : "") + csv.header() + "\n",
        row -> csv.line(row).getBytes(UTF_8));
  }

  /** What a new file begins with, which may be nothing. */
  public byte[] header() {
    return header.getBytes(UTF_8);
  }

  /** With its line break. */
  public byte[] line(Row row) {
    byte[] text = lines.apply(row);
    byte[] line = Arrays.copyOf(text, text.length + 1);
    line[text.length] = '\n';
    return line;
  }
}
