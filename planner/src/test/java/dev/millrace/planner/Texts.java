package dev.millrace.planner;

import dev.millrace.model.plan.Program;
import dev.millrace.planner.declare.Target;
import dev.millrace.planner.load.ProjectText;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Compiles the texts of tests. */
final class Texts {
  static final String S = "CREATE INPUT STREAM S SCHEMA (k STRING, v INTEGER);\n";

  private Texts() {}

  static Program program(String text) {
    return program(text, Target.CLUSTER);
  }

  static Program program(String text, Target target) {
    return Compiler.compile(ProjectText.of("test", text), target).program();
  }

  static String read(Path file) {
    try {
      return Files.readString(file);
    } catch (IOException failed) {
      throw new UncheckedIOException(failed);
    }
  }
}
