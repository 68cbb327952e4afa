package dev.millrace.connectors.fuzz;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;

/** Jazzer's entry point. Its one argument names a {@link Reader}, and its corpus is {@code .}. */
public final class ReaderFuzzTarget {
  private static Reader reader;

  private ReaderFuzzTarget() {}

  public static void fuzzerInitialize(String[] arguments) throws IOException {
    reader = Reader.valueOf(arguments[0].toUpperCase(Locale.ROOT).replace('-', '_'));
    for (int i = 0; i < reader.seeds.size(); i++) {
      Files.write(Path.of("seed-" + i), reader.seeds.get(i));
    }
  }

  public static void fuzzerTestOneInput(byte[] bytes) {
    reader.read(bytes);
  }
}
