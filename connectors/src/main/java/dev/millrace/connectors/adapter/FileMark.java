package dev.millrace.connectors.adapter;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.millrace.model.adapter.RefusedByTargetException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What {@code .NAME.millrace} says of the output file {@code NAME}, a line each: the version of
 * this format, the writer, the file's committed length, and the position of its rows.
 */
record FileMark(String writer, long length, @Nullable String position) {
  private static final String VERSION = "1";
  private static final String SUFFIX = ".millrace";

  static boolean isMark(Path file) {
    String name = String.valueOf(file.getFileName());
    return name.startsWith(".") && name.contains(SUFFIX);
  }

  static @Nullable FileMark read(Path file) throws IOException {
    Path mark = beside(file, SUFFIX);
    if (!Files.exists(mark)) {
      return null;
    }
    List<String> lines = Files.readAllLines(mark);
    if (lines.size() != 4 || !lines.get(0).equals(VERSION) || !lines.get(2).matches("\\d{1,18}")) {
      throw new RefusedByTargetException(
          mark
              + " is damaged or of a later release; remove it and the file to write all rows again");
    }
    return new FileMark(
        lines.get(1), Long.parseLong(lines.get(2)), lines.get(3).isEmpty() ? null : lines.get(3));
  }

  /** Replaces the mark in one step. If the machine loses that step, the old mark is still true. */
  void write(Path file) throws IOException {
    Path next = beside(file, SUFFIX + ".next");
    String text =
        String.join(
            "\n", VERSION, writer, Long.toString(length), Objects.toString(position, ""), "");
    try (FileChannel out =
        FileChannel.open(next, CREATE, WRITE, TRUNCATE_EXISTING, NOFOLLOW_LINKS)) {
      ByteBuffer bytes = ByteBuffer.wrap(text.getBytes(UTF_8));
      while (bytes.hasRemaining()) {
        out.write(bytes);
      }
      out.force(true);
    }
    Files.move(next, beside(file, SUFFIX), StandardCopyOption.ATOMIC_MOVE);
  }

  private static Path beside(Path file, String suffix) {
    return file.resolveSibling("." + file.getFileName() + suffix);
  }
}
