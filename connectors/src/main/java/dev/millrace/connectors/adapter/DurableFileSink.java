package dev.millrace.connectors.adapter;

import dev.millrace.model.adapter.AdapterSetup;
import dev.millrace.model.adapter.Batch;
import dev.millrace.model.adapter.RefusedByTargetException;
import dev.millrace.model.adapter.RowWriter;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The {@code file} output adapter of a node. A batch is appended and synced, and then a {@link
 * FileMark} beside the file says how long the file is and which rows that covers. Whoever opens it
 * next cuts off what lies past the mark. A lock on the file keeps out a second writer.
 */
final class DurableFileSink implements RowWriter {
  /** The system drops a process's lock when any of its handles on the file is closed. */
  private static final Set<Path> OPEN = ConcurrentHashMap.newKeySet();

  private final AdapterSetup setup;
  private final FileLines lines;
  private final Path path;
  private final RandomAccessFile file;

  DurableFileSink(AdapterSetup setup) throws IOException {
    this.setup = setup;
    lines = new FileLines(setup);
    path = lines.path();
    if (FileMark.isMark(path)) {
      throw new RefusedByTargetException(path + " is named like the mark of another output file");
    }
    Files.createDirectories(Objects.requireNonNull(path.getParent()));
    if (!OPEN.add(path)) {
      throw new IOException("another adapter of this node is writing " + path);
    }
    try {
      file = new RandomAccessFile(path.toFile(), "rw");
    } catch (IOException e) {
      OPEN.remove(path);
      throw e;
    }
  }

  /** Goes by the mark alone, so a node with a folder of its own writes a whole file there. */
  @Override
  public @Nullable String resume(@Nullable String noted) throws IOException {
    if (file.getChannel().tryLock() == null) {
      throw new IOException("another process is writing " + path);
    }
    FileMark mark = FileMark.read(path);
    String position = null;
    if (mark != null && mark.writer().equals(setup.id())) {
      // A file that is shorter has been rotated, and the rows that it had are elsewhere.
      file.setLength(Math.min(file.length(), mark.length()));
      position = mark.position();
    } else if (file.length() > 0 && setup.get("APPEND") == null) {
      throw new RefusedByTargetException(
          path
              + " exists already; set APPEND = TRUE to add to it or FALSE to replace it, or move it away");
    } else if (!setup.isTrue("APPEND", false)) {
      file.setLength(0);
    }
    byte[] opening = lines.opening(file);
    new FileMark(setup.id(), file.length(), position).write(path);
    append(opening, position);
    return position;
  }

  @Override
  public void write(Batch batch) throws IOException {
    if (!Files.exists(path) || Files.size(path) != file.length()) {
      throw new IOException(path + " has been moved or removed, so a new one is started");
    }
    append(lines.of(batch.rows(), false), batch.position());
  }

  @Override
  public void close() throws IOException {
    try {
      file.close();
    } finally {
      OPEN.remove(path);
    }
  }

  private void append(byte[] bytes, @Nullable String position) throws IOException {
    file.seek(file.length());
    file.write(bytes);
    file.getFD().sync();
    new FileMark(setup.id(), file.length(), position).write(path);
  }
}
