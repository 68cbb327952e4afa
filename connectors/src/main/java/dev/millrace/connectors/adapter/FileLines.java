package dev.millrace.connectors.adapter;

import dev.millrace.connectors.file.FileEncoder;
import dev.millrace.connectors.file.FileFormat;
import dev.millrace.model.Row;
import dev.millrace.model.adapter.AdapterSetup;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.zip.GZIPOutputStream;

/** The bytes of an output file. In a {@code .gz} file each piece is a gzip member of its own. */
final class FileLines {
  private final Path path;
  private final FileEncoder encoder;
  private final boolean gzipped;

  FileLines(AdapterSetup setup) {
    String name = setup.require("PATH");
    path = Path.of(name);
    String chosen = setup.get("FORMAT");
    FileFormat format = FileFormat.ofName(chosen == null ? name : "." + chosen);
    encoder =
        FileEncoder.of(
            Objects.requireNonNullElse(format, FileFormat.JSON),
            setup.schema(),
            setup.isTrue("SPREADSHEET SAFE", false));
    gzipped = name.toLowerCase(Locale.ROOT).endsWith(".gz");
  }

  Path path() {
    return path;
  }

  /** What must come before the first row: a header, or the end of a line left unfinished. */
  byte[] opening(RandomAccessFile file) throws IOException {
    if (file.length() == 0) {
      return of(List.of(), true);
    }
    file.seek(file.length() - 1);
    return gzipped || file.read() == '\n' ? new byte[0] : new byte[] {'\n'};
  }

  byte[] of(List<Row> rows, boolean withHeader) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = gzipped ? new GZIPOutputStream(bytes) : bytes) {
      if (withHeader) {
        out.write(encoder.header());
      }
      for (Row row : rows) {
        out.write(encoder.line(row));
      }
    }
    return bytes.toByteArray();
  }
}
