package dev.millrace.planner;

import dev.millrace.model.diagnostic.Diagnostic;
import dev.millrace.model.diagnostic.RefusedException;
import dev.millrace.model.diagnostic.Span;
import dev.millrace.planner.declare.Target;
import dev.millrace.planner.explain.Explanation;
import dev.millrace.planner.load.ProjectText;
import dev.millrace.planner.stage.Layout;
import dev.millrace.planner.stage.Stager;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;

/**
 * What Jazzer runs under the Maven profile {@code fuzz}: any text gives a plan or diagnostics. An
 * input is a program, a file named {@code other} and a snapshot query, with {@code ~~~} between.
 */
public final class CompilerFuzzTarget {
  private CompilerFuzzTarget() {}

  public static void fuzzerTestOneInput(byte[] input) {
    compiles(new String(input, StandardCharsets.UTF_8));
  }

  /** Whether the input is accepted. It throws only if the compiler is at fault. */
  static boolean compiles(String input) {
    String[] parts = input.split("~~~", 3);
    ProjectText text =
        new ProjectText(
            "fuzz",
            "main",
            Map.of("main", parts[0], "other", parts.length > 1 ? parts[1] : ""),
            Map.of());
    try {
      Compiled compiled = Compiler.compile(text, Target.CLUSTER);
      compiled.warnings().forEach(CompilerFuzzTarget::check);
      Explanation.of(Stager.plan(compiled.program(), Layout.of(3)));
      if (parts.length > 2) {
        Compiler.snapshot(compiled.program(), parts[2], List.of());
      }
      return true;
    } catch (RefusedException refused) {
      if (refused.diagnostics().stream()
          .noneMatch(each -> each.severity() == Diagnostic.Severity.ERROR)) {
        throw new AssertionError("refused with no error", refused);
      }
      refused.diagnostics().forEach(CompilerFuzzTarget::check);
      return false;
    }
  }

  private static void check(Diagnostic diagnostic) {
    Span span = diagnostic.span();
    int width = span.lineText().codePointCount(0, span.lineText().length());
    if (span.line() < 1
        || span.column() < 1
        || span.length() < 1
        || span.column() + span.length() > width + 2) {
      throw new AssertionError("the span is not in its line: " + diagnostic);
    }
  }
}
