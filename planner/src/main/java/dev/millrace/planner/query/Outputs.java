package dev.millrace.planner.query;

import dev.millrace.model.query.OutputClause;
import dev.millrace.model.window.Schedule;
import dev.millrace.parser.ast.Output;
import dev.millrace.parser.ast.Term;
import dev.millrace.planner.bind.Constants;
import dev.millrace.planner.bind.Globals;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Binds OUTPUT clauses. */
public final class Outputs {
  private Outputs() {}

  static OutputClause ofQuery(Output output, Clauses clauses, Globals globals) {
    OutputClause.Rule rule = rule(output, globals);
    if (!output.per().isEmpty()) {
      return new OutputClause(
          rule,
          globals.problems().each(output.per(), term -> clauses.result(term, "OUTPUT PER")),
          false);
    }
    boolean ungrouped = output.ungrouped() || (output.rows() && output.rule() != Output.Rule.EVERY);
    return new OutputClause(rule, ungrouped ? List.of() : clauses.groups(), !ungrouped);
  }

  /** When VALUES are published; null for once, as the clock starts. */
  public static @Nullable Schedule ofValues(@Nullable Output output, Globals globals) {
    if (output == null || output.rule() == Output.Rule.AT_STARTUP) {
      return null;
    }
    if (rule(output, globals) instanceof OutputClause.Ticks ticks && output.per().isEmpty()) {
      return ticks.schedule();
    }
    throw globals
        .problems()
        .reject(
            "bad-output",
            output.span(),
            "VALUES cannot be published this way",
            "write OUTPUT AT STARTUP, OUTPUT EVERY interval or OUTPUT AT 'time', with no PER");
  }

  private static OutputClause.Rule rule(Output output, Globals globals) {
    if (output.all() && output.rows()) {
      throw globals
          .problems()
          .reject(
              "bad-output",
              output.span(),
              "OUTPUT ALL publishes at ticks of the clock, not after a number of rows",
              "remove ALL, or write an interval");
    }
    Constants constants =
        new Constants(
            globals, output.rows() ? "the number of rows in OUTPUT" : "the time in OUTPUT");
    return switch (output.rule()) {
      case EVERY ->
          output.rows()
              ? counted(OutputClause.Form.EVERY, output, constants)
              : new OutputClause.Ticks(
                  constants.every(output.terms().get(0), output.offset()), output.all());
      case AT -> new OutputClause.Ticks(constants.times(output.terms()), output.all());
      case AFTER -> counted(OutputClause.Form.AFTER, output, constants);
      case FIRST_WITHIN -> counted(OutputClause.Form.FIRST_WITHIN, output, constants);
      case ON_ARRIVAL -> new OutputClause.OnArrival();
      case ON_CHANGE -> new OutputClause.OnChange();
      case AT_STARTUP ->
          throw globals
              .problems()
              .reject(
                  "bad-output",
                  output.span(),
                  "a query has no results yet AT STARTUP",
                  "use it with INSERT INTO ... VALUES");
    };
  }

  private static OutputClause.Rule counted(
      OutputClause.Form form, Output output, Constants constants) {
    Term amount = output.terms().get(0);
    return output.rows()
        ? new OutputClause.ByRows(form, constants.count(amount, 1, Long.MAX_VALUE))
        : new OutputClause.ByTime(form, constants.span(amount));
  }
}
