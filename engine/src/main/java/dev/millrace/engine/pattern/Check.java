package dev.millrace.engine.pattern;

import dev.millrace.engine.expression.Condition;
import dev.millrace.engine.expression.ExpressionCompiler;
import dev.millrace.engine.expression.Scope;
import dev.millrace.model.Micros;
import dev.millrace.model.pattern.Aliases;
import dev.millrace.model.pattern.Finding;
import dev.millrace.state.PagedMap;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A condition on the rows known so far, and the gaps between them that must be empty. */
final class Check {
  private final Condition condition;
  private final Gap[] gaps;

  Check(
      Finding.Test test,
      Finding finding,
      long interval,
      AliasRows[] stored,
      ExpressionCompiler compiler) {
    condition = compiler.condition(test.condition());
    gaps =
        test.absences().stream()
            .map(absence -> new Gap(absence, finding.pivot(), interval, stored, compiler))
            .toArray(Gap[]::new);
  }

  boolean passes(@Nullable Candidate[] match, Scope scope, Tally tally) {
    if (!condition.holds(scope)) {
      return false;
    }
    for (Gap gap : gaps) {
      if (!gap.isEmpty(match, scope, tally)) {
        return false;
      }
    }
    return true;
  }

  private static final class Gap {
    private final int[] left;
    private final int[] right;
    private final int pivot;
    private final long interval;
    private final RowsByKey absent;
    private final Condition counts;

    Gap(
        Finding.Absence absence,
        int pivot,
        long interval,
        AliasRows[] stored,
        ExpressionCompiler compiler) {
      left = Aliases.list(absence.gap().left());
      right = Aliases.list(absence.gap().right());
      this.pivot = pivot;
      this.interval = interval;
      absent = new RowsByKey(absence.rows(), stored, compiler);
      counts = compiler.condition(absence.condition());
    }

    boolean isEmpty(@Nullable Candidate[] match, Scope scope, Tally tally) {
      PagedMap bucket = absent.find(scope);
      if (bucket == null) {
        return true;
      }
      long end = Long.MAX_VALUE;
      for (int alias : right) {
        end = Math.min(end, Objects.requireNonNull(match[alias]).number());
      }
      boolean empty = true;
      for (PagedMap.Item item = bucket.ceiling(start(match));
          empty && item != null && AliasRows.numberOf(item) < end;
          item = bucket.next(item)) {
        scope.setSource(absent.alias, absent.rows.read(item).row());
        empty = tally.spend() && !counts.holds(scope);
      }
      scope.setSource(absent.alias, null);
      return empty;
    }

    /** A leading gap reaches back from the last row of the match, which is then the pivot. */
    private byte[] start(@Nullable Candidate[] match) {
      if (left.length == 0) {
        return AliasRows.place(
            Micros.plus(Objects.requireNonNull(match[pivot]).time(), 1 - interval), 0);
      }
      Candidate latest = Objects.requireNonNull(match[left[0]]);
      for (int alias : left) {
        Candidate other = Objects.requireNonNull(match[alias]);
        latest = other.number() > latest.number() ? other : latest;
      }
      return AliasRows.place(latest.time(), latest.number() + 1);
    }
  }
}
