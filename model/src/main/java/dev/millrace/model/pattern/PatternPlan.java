package dev.millrace.model.pattern;

import dev.millrace.model.expression.Builtin;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.expression.Expressions;
import dev.millrace.model.pattern.Finding.Reach;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * How a pattern is run: which rows are stored, under which keys, and how matches are found among
 * them. It follows from the pattern alone, and the names of stored indexes follow from it.
 */
public final class PatternPlan {
  private final RowPattern pattern;
  private final List<Branch> branches;
  private final List<List<List<Expression>>> indexes = new ArrayList<>();
  private final List<Set<Keeping.Use>> uses = new ArrayList<>();
  private final Map<Integer, Keeping.Cancel> cancels = new HashMap<>();
  private final List<Finding> findings = new ArrayList<>();

  public PatternPlan(RowPattern pattern) {
    this.pattern = pattern;
    branches = Branch.of(pattern.shape());
    for (int alias = 0; alias < pattern.aliases().size(); alias++) {
      indexes.add(new ArrayList<>());
      uses.add(new LinkedHashSet<>());
    }
    Arrays.stream(Aliases.list(Ties.negated(pattern))).forEach(this::planCancel);
    for (Branch branch : branches) {
      Ties ties = new Ties(pattern, branch.aliases());
      for (int pivot : Aliases.list(pattern.endsInAbsence() ? branch.firsts() : branch.lasts())) {
        findings.add(finding(branch, pivot, ties));
      }
      planUses(branch, ties);
    }
  }

  public List<Finding> findings() {
    return findings;
  }

  public Keeping keeping(int alias) {
    // A row that only waits for its deadline is in no index that a search reads.
    boolean waits = indexes.get(alias).isEmpty() && !uses.get(alias).isEmpty();
    return new Keeping(
        waits ? List.of(List.of()) : indexes.get(alias),
        List.copyOf(uses.get(alias)),
        cancels.get(alias));
  }

  /** Whether matches that are due together, taken by their first rows, are in their order. */
  public boolean isLedByFirstAlias() {
    long first = Long.lowestOneBit(~Ties.negated(pattern));
    return branches.stream().allMatch(branch -> branch.firsts() == first);
  }

  /** Takes the aliases in FROM order, except that one which an equality reaches goes first. */
  private Finding finding(Branch branch, int pivot, Ties ties) {
    long known = Aliases.only(pivot);
    Finding.Test first = test(branch, ties, 0, known);
    List<Finding.Step> steps = new ArrayList<>();
    while (known != branch.aliases()) {
      long before = known;
      int[] rest = Aliases.list(branch.aliases() & ~known);
      int next =
          Arrays.stream(rest)
              .filter(alias -> !ties.key(alias, before).isEmpty())
              .findFirst()
              .orElse(rest[0]);
      known |= Aliases.only(next);
      steps.add(new Finding.Step(reach(next, ties, before), test(branch, ties, before, known)));
    }
    return new Finding(branch, pivot, first, steps);
  }

  /** What the known aliases allow to be tested, and those known before did not. */
  private Finding.Test test(Branch branch, Ties ties, long before, long known) {
    Predicate<Long> isDue = needed -> (needed & ~known) == 0 && (needed & ~before) != 0;
    List<Finding.Absence> absences = new ArrayList<>();
    for (Branch.Gap gap : branch.gaps()) {
      if (cancels.containsKey(gap.absent())) {
        continue;
      }
      Ties against = ties.against(gap.absent());
      long needed = gap.left() == 0 ? branch.aliases() : gap.left() | gap.right();
      for (Expression condition : against.conditions()) {
        needed |= needs(condition, branch);
      }
      if (isDue.test(needed | Aliases.readBy(keyValues(gap, against, branch)))) {
        absences.add(
            new Finding.Absence(
                gap,
                reach(gap.absent(), against, branch.aliases()),
                Expressions.allOf(against.conditions())));
      }
    }
    return new Finding.Test(
        Expressions.allOf(
            ties.conditions().stream().filter(each -> isDue.test(needs(each, branch))).toList()),
        absences);
  }

  private static List<Expression> keyValues(Branch.Gap gap, Ties against, Branch branch) {
    return List.copyOf(against.key(gap.absent(), branch.aliases()).values());
  }

  /** A condition that reads no row of the branch, or draws a number, waits for the whole match. */
  private static long needs(Expression condition, Branch branch) {
    long read = Aliases.readBy(condition) & branch.aliases();
    boolean draws =
        Expressions.any(
            condition,
            node -> node instanceof Expression.Call call && call.function() == Builtin.RANDOM);
    return read == 0 || draws ? branch.aliases() : read;
  }

  private Reach reach(int alias, Ties ties, long known) {
    Map<Expression, Expression> key = ties.key(alias, known);
    List<Expression> own = List.copyOf(key.keySet());
    if (!indexes.get(alias).contains(own)) {
      indexes.get(alias).add(own);
    }
    return new Reach(alias, indexes.get(alias).indexOf(own), List.copyOf(key.values()));
  }

  private void planUses(Branch branch, Ties ties) {
    for (int alias : Aliases.list(branch.aliases())) {
      long lifetime = lifetime(branch, alias);
      if (lifetime > 0) {
        uses.get(alias)
            .add(new Keeping.Use(lifetime, earlier(branch, ties, alias, branch.before(alias))));
      }
    }
    for (Branch.Gap gap : branch.gaps()) {
      if (!cancels.containsKey(gap.absent())) {
        long lifetime =
            Arrays.stream(Aliases.list(gap.left()))
                .mapToLong(left -> lifetime(branch, left))
                .min()
                .orElse(pattern.shape().interval());
        uses.get(gap.absent())
            .add(
                new Keeping.Use(
                    lifetime,
                    earlier(branch, ties.against(gap.absent()), gap.absent(), gap.left())));
      }
    }
  }

  /** How long after a row of the alias a match of the branch can be decided. */
  private long lifetime(Branch branch, int alias) {
    return pattern.endsInAbsence()
        ? pattern.shape().interval()
        : Arrays.stream(Aliases.list(branch.lasts() & ~Aliases.only(alias)))
            .mapToLong(last -> branch.span(alias, last))
            .max()
            .orElse(0);
  }

  /**
   * The latest of the aliases before one. An alias that is tied only to others is left out, because
   * asking for any of its rows would take an index of its own.
   */
  private List<Keeping.Earlier> earlier(Branch branch, Ties ties, int alias, long before) {
    long own = Aliases.only(alias);
    return Arrays.stream(Aliases.list(before))
        .filter(other -> (branch.after(other) & before) == 0)
        .filter(
            other ->
                !ties.key(other, own).isEmpty() || ties.key(other, ~Aliases.only(other)).isEmpty())
        .mapToObj(
            other ->
                new Keeping.Earlier(
                    reach(other, ties, own), branch.span(other, alias), lifetime(branch, other)))
        .toList();
  }

  /**
   * A negated row need not be stored if it settles at once which rows can match no more: where it
   * always stands between one alias and the end of the match, and is compared with that alias only.
   */
  private void planCancel(int absent) {
    long left = 0;
    for (Branch branch : branches) {
      for (Branch.Gap gap : gapsOf(branch, absent)) {
        boolean endsMatch =
            gap.right() == 0
                || (!pattern.endsInAbsence()
                    && Long.bitCount(gap.right()) == 1
                    && branch.lasts() == gap.right());
        if (!endsMatch || gap.left() == 0) {
          return;
        }
        left |= gap.left();
      }
    }
    if (Long.bitCount(left) == 1 && dependsOnlyOn(absent, left)) {
      Ties against = new Ties(pattern, left).against(absent);
      cancels.put(
          absent,
          new Keeping.Cancel(
              reach(Long.numberOfTrailingZeros(left), against, Aliases.only(absent)),
              Expressions.allOf(against.conditions())));
    }
  }

  private boolean dependsOnlyOn(int absent, long left) {
    long own = Aliases.only(absent);
    return branches.stream()
            .allMatch(branch -> (branch.aliases() & left) == 0 || !gapsOf(branch, absent).isEmpty())
        && pattern.ties().stream()
            .map(Aliases::readBy)
            .allMatch(tied -> (tied & own) == 0 || (tied & left) != 0)
        && pattern.conditions().stream()
            .filter(condition -> (Aliases.readBy(condition) & own) != 0)
            .allMatch(
                condition ->
                    Expressions.isPure(condition)
                        && (Aliases.readBy(condition) & ~(own | left)) == 0);
  }

  private static List<Branch.Gap> gapsOf(Branch branch, int absent) {
    return branch.gaps().stream().filter(gap -> gap.absent() == absent).toList();
  }
}
