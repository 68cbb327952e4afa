package dev.millrace.server.console;

import dev.millrace.model.Column;
import dev.millrace.model.diagnostic.Diagnostic;
import dev.millrace.model.diagnostic.RefusedException;
import dev.millrace.parser.TextLimits;
import dev.millrace.planner.Compiled;
import dev.millrace.planner.Compiler;
import dev.millrace.planner.declare.Target;
import dev.millrace.planner.load.ProjectText;
import java.util.List;

/**
 * What is wrong or doubtful in a program, by its text alone.
 *
 * @param streams its streams and windows; none if it has errors
 */
public record Checked(List<Diagnostic> diagnostics, List<Shape> streams) {
  /** A stream or window. */
  public record Shape(String name, List<Column> columns) {}

  public static Checked of(ProjectText text, TextLimits limits) {
    try {
      Compiled compiled = Compiler.compile(text, Target.CLUSTER, limits);
      return new Checked(
          compiled.warnings(),
          compiled.program().channels().stream()
              .filter(channel -> !channel.name().startsWith("$"))
              .map(channel -> new Shape(channel.name(), channel.schema().columns()))
              .toList());
    } catch (RefusedException refused) {
      return new Checked(refused.diagnostics(), List.of());
    }
  }
}
