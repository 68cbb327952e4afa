package dev.millrace.planner.stage;

import dev.millrace.model.plan.Plan;
import dev.millrace.planner.Compiler;
import dev.millrace.planner.declare.Target;
import dev.millrace.planner.load.ProjectText;

/** Plans statements over a few fixed inputs, of which only those that they name are declared. */
public final class Plans {
  private static final String COLUMNS =
      " SCHEMA (symbol STRING, broker STRING, price FLOAT, volume INTEGER)";

  private Plans() {}

  public static Plan of(String statements) {
    return of(statements, Layout.of(4));
  }

  public static Plan of(String statements, Layout layout) {
    String text =
        declare("Trades", "", statements)
            + declare("Quotes", "", statements)
            + declare("Keyed", " PROPERTIES PARTITIONED BY = 'symbol'", statements)
            + declare("Known", " PROPERTIES REFERENCE = TRUE", statements)
            + statements;
    return Stager.plan(
        Compiler.compile(ProjectText.of("test", text), Target.CASE).program(), layout);
  }

  private static String declare(String input, String properties, String statements) {
    return statements.contains(input)
        ? "CREATE INPUT STREAM " + input + COLUMNS + properties + ";\n"
        : "";
  }
}
