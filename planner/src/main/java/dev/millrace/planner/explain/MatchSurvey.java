package dev.millrace.planner.explain;

import dev.millrace.model.Schema;
import dev.millrace.model.pattern.Finding;
import dev.millrace.model.pattern.Keeping;
import dev.millrace.model.pattern.MatchRule;
import dev.millrace.model.pattern.PatternPlan;
import dev.millrace.model.pattern.RowPattern;
import dev.millrace.model.pattern.RowSequence;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;

/** Lists the state and the indexes of a pattern or a sequence. A visit gives its kind. */
record MatchSurvey(
    IntFunction<Schema> schemas, Set<String> state, Set<String> indexes, List<String> warnings)
    implements MatchRule.Visitor<String> {

  @Override
  public String pattern(RowPattern pattern) {
    PatternPlan plan = new PatternPlan(pattern);
    for (int index = 0; index < pattern.aliases().size(); index++) {
      RowPattern.Alias alias = pattern.aliases().get(index);
      Schema schema = schemas.apply(alias.source());
      Keeping keeping = plan.keeping(index);
      if (keeping.lifetime() > 0) {
        state.add(
            "of %s, %s, for at most %s"
                .formatted(
                    alias.name(),
                    alias.filter() == null
                        ? "every row"
                        : "the rows where " + ExpressionText.of(alias.filter(), schema),
                    ExpressionText.interval(keeping.lifetime())));
      }
      if (keeping.cancels() != null) {
        state.add(
            "of %s, no row: each drops the rows of %s that it rules out"
                .formatted(alias.name(), nameOf(keeping.cancels().rows(), pattern)));
      }
      keeping.indexes().stream()
          .filter(key -> !key.isEmpty())
          .forEach(key -> indexes.add(alias.name() + " on " + ExpressionText.of(key, schema)));
    }
    plan.findings().stream()
        .flatMap(finding -> finding.steps().stream())
        .filter(step -> step.rows().key().isEmpty())
        .map(step -> nameOf(step.rows(), pattern))
        .distinct()
        .forEach(
            alias ->
                warnings.add(
                    "has a pattern that tries all the stored rows of %s; an equality in ON would give it an index"
                        .formatted(alias)));
    return "pattern";
  }

  @Override
  public String sequence(RowSequence sequence) {
    String each = WindowBounds.each(sequence.partitionBy(), schemas.apply(0));
    List<RowSequence.Variable> variables = sequence.variables();
    state.add(
        "one attempt"
            + each
            + ", with the rows that a retry needs"
            + (sequence.isBounded()
                ? ", which span less than " + ExpressionText.interval(sequence.within())
                : ""));
    if (sequence.lookBehind() > 0) {
      state.add("for previous, the last " + WindowBounds.rows(sequence.lookBehind()) + each);
    }
    for (int index = 1; index < variables.size() && !sequence.isBounded(); index++) {
      RowSequence.Variable variable = variables.get(index);
      if (variable.star() && (index < variables.size() - 1 || variable.closing() != null)) {
        warnings.add(
            "has unbounded state: the whole run of %s is kept for a retry; WITHIN would bound it"
                .formatted(variable.name()));
      }
    }
    return "sequence";
  }

  private static String nameOf(Finding.Reach rows, RowPattern pattern) {
    return pattern.aliases().get(rows.alias()).name();
  }
}
