package dev.millrace.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.cli.terminal.Terminal;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.Map;

/** A command that was run in this process, and what came of it. */
record Invocation(int exitCode, String out, String err) {
  static Invocation of(String... arguments) {
    return piped("", arguments);
  }

  static Invocation piped(String stdin, String... arguments) {
    return run(stdin, false, arguments);
  }

  static Invocation onTerminal(String stdin, String... arguments) {
    return run(stdin, true, arguments);
  }

  List<String> lines() {
    return out.lines().toList();
  }

  private static Invocation run(String stdin, boolean interactive, String[] arguments) {
    var in = new ByteArrayInputStream(stdin.getBytes(UTF_8));
    var out = new ByteArrayOutputStream();
    var err = new ByteArrayOutputStream();
    int exitCode = Main.run(new Terminal(in, out, err, interactive, Map.of()), arguments);
    return new Invocation(exitCode, out.toString(UTF_8), err.toString(UTF_8));
  }
}
