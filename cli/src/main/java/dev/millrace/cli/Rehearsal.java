package dev.millrace.cli;

import dev.millrace.cli.terminal.Terminal;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * Runs the short commands on the examples, to load the classes that they need. The launcher has the
 * JVM archive those, so that later commands start sooner. It writes no file and opens no socket.
 */
public final class Rehearsal {
  private Rehearsal() {}

  /** The argument is the folder of the examples. */
  public static void main(String[] arguments) {
    Path examples = Path.of(arguments[0]);
    String program = examples.resolve("trades.ccl").toString();
    String rows = examples.resolve("trades.jsonl").toString();
    OutputStream nowhere = OutputStream.nullOutputStream();
    for (List<String> command :
        List.of(
            List.of("--help"),
            List.of("check", "-e", "SELECT mistake FROM Nowhere WHERE"),
            List.of("check", program),
            List.of("explain", program),
            List.of("infer", rows),
            List.of("run", program, "--input", "Trades=" + rows),
            List.of("test", examples.toString()))) {
      Terminal terminal =
          new Terminal(InputStream.nullInputStream(), nowhere, nowhere, true, Map.of());
      Main.run(terminal, command.toArray(String[]::new));
    }
  }
}
