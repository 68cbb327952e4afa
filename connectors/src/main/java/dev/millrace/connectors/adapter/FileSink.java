package dev.millrace.connectors.adapter;

import dev.millrace.model.adapter.AdapterSetup;
import dev.millrace.model.adapter.Batch;
import dev.millrace.model.adapter.RowWriter;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;

/** The {@code file} output adapter of a run that ends with its process. The file may be a pipe. */
final class FileSink implements RowWriter {
  private final FileLines lines;
  private final OutputStream out;

  FileSink(AdapterSetup setup) throws IOException {
    lines = new FileLines(setup);
    Path path = lines.path();
    Path folder = Objects.requireNonNullElse(path.getParent(), path);
    if (!Files.isDirectory(folder)) {
      Files.createDirectories(folder);
    }
    boolean appends = setup.isTrue("APPEND", false) && Files.isRegularFile(path);
    byte[] opening = lines.of(List.of(), true);
    if (appends) {
      try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "r")) {
        opening = lines.opening(file);
      }
    }
    out = new FileOutputStream(path.toFile(), appends);
    out.write(opening);
  }

  @Override
  public void write(Batch batch) throws IOException {
    out.write(lines.of(batch.rows(), false));
  }

  @Override
  public void close() throws IOException {
    out.close();
  }
}
