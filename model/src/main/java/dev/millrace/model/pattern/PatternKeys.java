package dev.millrace.model.pattern;

import dev.millrace.model.expression.Expression;
import dev.millrace.model.expression.Expressions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Finds the values by which a pattern can be divided. A row goes to one task for all its aliases,
 * so aliases of one source must agree on the value.
 */
final class PatternKeys {
  private final RowPattern pattern;
  private final List<Branch> branches;
  private final int sources;

  private PatternKeys(RowPattern pattern) {
    this.pattern = pattern;
    branches = Branch.of(pattern.shape());
    sources = 1 + pattern.aliases().stream().mapToInt(RowPattern.Alias::source).max().orElse(0);
  }

  static List<MatchKey> of(RowPattern pattern) {
    return new PatternKeys(pattern).find();
  }

  private List<MatchKey> find() {
    List<MatchKey> keys = new ArrayList<>();
    for (Set<Expression> values : new Ties(withoutNegation(), -1).classes()) {
      List<Expression> ofSources =
          IntStream.range(0, sources).mapToObj(source -> valueOf(source, values)).toList();
      if (ofSources.stream().anyMatch(value -> !(value instanceof Expression.Constant))
          && branches.stream().allMatch(branch -> agrees(branch, ofSources))) {
        keys.add(new MatchKey(ofSources, inMatches(ofSources)));
      }
    }
    if (keys.isEmpty() && branches.stream().allMatch(PatternKeys::isOneRow)) {
      keys.add(new MatchKey(Collections.nCopies(sources, new Expression.RowTime(0)), List.of()));
    }
    return keys;
  }

  /** The pattern in which every equality counts, for the values that may be worth trying. */
  private RowPattern withoutNegation() {
    return new RowPattern(
        pattern.aliases().stream()
            .map(alias -> new RowPattern.Alias(alias.name(), alias.source(), null, false, false))
            .toList(),
        pattern.shape(),
        pattern.ties(),
        pattern.conditions());
  }

  /** The one that most of the source's aliases have among the values; else a constant. */
  private Expression valueOf(int source, Set<Expression> values) {
    List<Expression> own =
        values.stream()
            .filter(Expressions::isPure)
            .filter(value -> pattern.sourceOf(Expressions.sources(value).nextSetBit(0)) == source)
            .map(value -> Expressions.onSource(value, 0))
            .toList();
    return own.stream()
        .max(Comparator.comparingInt(value -> Collections.frequency(own, value)))
        .orElse(Expression.Constant.nullOf(values.iterator().next().type()));
  }

  private boolean agrees(Branch branch, List<Expression> ofSources) {
    Ties ties = new Ties(pattern, branch.aliases());
    int[] aliases = Aliases.list(branch.aliases());
    Expression lead = valueOf(aliases[0], ofSources);
    return Arrays.stream(aliases).allMatch(alias -> ties.areEqual(lead, valueOf(alias, ofSources)))
        && branch.gaps().stream()
            .allMatch(
                gap -> ties.against(gap.absent()).areEqual(lead, valueOf(gap.absent(), ofSources)));
  }

  private List<Expression> inMatches(List<Expression> ofSources) {
    long always = branches.stream().mapToLong(Branch::aliases).reduce(-1, (a, b) -> a & b);
    return Arrays.stream(Aliases.list(always))
        .mapToObj(alias -> valueOf(alias, ofSources))
        .toList();
  }

  private Expression valueOf(int alias, List<Expression> ofSources) {
    return Expressions.onSource(ofSources.get(pattern.sourceOf(alias)), alias);
  }

  private static boolean isOneRow(Branch branch) {
    return Long.bitCount(branch.aliases()) == 1 && branch.gaps().isEmpty();
  }
}
