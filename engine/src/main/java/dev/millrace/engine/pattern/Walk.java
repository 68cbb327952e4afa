package dev.millrace.engine.pattern;

import dev.millrace.engine.expression.ExpressionCompiler;
import dev.millrace.engine.expression.Scope;
import dev.millrace.engine.operator.OperatorContext;
import dev.millrace.model.Micros;
import dev.millrace.model.pattern.Aliases;
import dev.millrace.model.pattern.Branch;
import dev.millrace.model.pattern.Finding;
import dev.millrace.model.pattern.RowPattern;
import dev.millrace.state.PagedMap;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Nested loops over the stored rows, one for each alias of a branch, that stop at every match. Each
 * loop covers only the range of its bucket that the order and the intervals leave.
 */
final class Walk implements Cursor {
  private final int pivot;
  private final boolean pivotIsFirst;
  private final Check check;
  private final Loop[] loops;
  private final Scope scope;
  private final Tally tally;
  private final @Nullable Candidate[] match;

  Walk(
      Finding finding,
      RowPattern pattern,
      AliasRows[] stored,
      Tally tally,
      OperatorContext context) {
    this.tally = tally;
    pivot = finding.pivot();
    pivotIsFirst = pattern.endsInAbsence();
    scope = context.newScope(stored.length);
    match = new Candidate[stored.length];
    ExpressionCompiler compiler = context.compiler();
    long interval = pattern.shape().interval();
    check = new Check(finding.test(), finding, interval, stored, compiler);
    loops = new Loop[finding.steps().size()];
    long known = Aliases.only(pivot);
    for (int level = 0; level < loops.length; level++) {
      Finding.Step step = finding.steps().get(level);
      loops[level] =
          new Loop(
              finding.branch(),
              known,
              new RowsByKey(step.rows(), stored, compiler),
              (Aliases.readBy(step.rows().key()) & ~Aliases.only(pivot)) == 0,
              new Check(step.test(), finding, interval, stored, compiler));
      known |= Aliases.only(step.rows().alias());
    }
  }

  @Override
  public boolean start(Candidate row) {
    match[pivot] = row;
    scope.setSource(pivot, row.row());
    if (pivotIsFirst) {
      Candidate.seed(scope, row.age());
    }
    for (Loop loop : loops) {
      if (loop.fixed && !loop.findBucket()) {
        return false;
      }
    }
    if (!check.passes(match, scope, tally)) {
      return false;
    }
    if (loops.length == 0) {
      return true;
    }
    loops[0].open();
    return resume(0);
  }

  @Override
  public boolean next() {
    if (loops.length == 0 || tally.isUsed(rowOf(pivot).number())) {
      return false;
    }
    int level = 0;
    while (level < loops.length - 1 && !tally.isUsed(rowOf(loops[level].rows.alias).number())) {
      level++;
    }
    return resume(level);
  }

  @Override
  public @Nullable Candidate[] match() {
    return match;
  }

  private boolean resume(int from) {
    for (int level = from; level >= 0; ) {
      if (!loops[level].advance()) {
        level--;
      } else if (++level == loops.length) {
        return true;
      } else {
        loops[level].open();
      }
    }
    return false;
  }

  private Candidate rowOf(int alias) {
    return Objects.requireNonNull(match[alias]);
  }

  private final class Loop {
    private final RowsByKey rows;

    /** Whether its key comes from the pivot alone, so that it has one bucket for the whole walk. */
    private final boolean fixed;

    private final Check own;
    private final int[] known;
    private final long[] spans;
    private final long earlier;
    private final long later;
    private @Nullable PagedMap bucket;
    private PagedMap.@Nullable Item item;
    private long newest;
    private long endNumber;
    private long endTime;

    Loop(Branch branch, long knownAliases, RowsByKey rows, boolean fixed, Check own) {
      this.rows = rows;
      this.fixed = fixed;
      this.own = own;
      known = Aliases.list(knownAliases);
      spans = Arrays.stream(known).mapToLong(other -> branch.span(rows.alias, other)).toArray();
      earlier = branch.before(rows.alias) | (pivotIsFirst ? Aliases.only(pivot) : 0);
      later = branch.after(rows.alias);
    }

    boolean findBucket() {
      bucket = rows.find(scope);
      newest = bucket == null || !fixed ? Long.MAX_VALUE : AliasRows.numberOf(bucket.last());
      return bucket != null;
    }

    void open() {
      if (!fixed) {
        findBucket();
      }
      long startTime = Long.MIN_VALUE;
      long startNumber = 0;
      endNumber = Long.MAX_VALUE;
      endTime = Long.MAX_VALUE;
      for (int i = 0; i < known.length; i++) {
        Candidate other = rowOf(known[i]);
        startTime = Math.max(startTime, Micros.plus(other.time(), 1 - spans[i]));
        endTime = Math.min(endTime, Micros.plus(other.time(), spans[i]));
        if (Aliases.has(earlier, known[i])) {
          startTime = Math.max(startTime, other.time());
          startNumber = Math.max(startNumber, other.number() + 1);
        } else if (Aliases.has(later, known[i])) {
          endNumber = Math.min(endNumber, other.number());
        }
      }
      // A row that follows all the rows of a later alias leads nowhere.
      for (Loop loop : loops) {
        if (loop.fixed && Aliases.has(later, loop.rows.alias)) {
          endNumber = Math.min(endNumber, loop.newest);
        }
      }
      // Timestamps never fall as numbers rise, so the two greatest make one place.
      item = bucket == null ? null : bucket.ceiling(AliasRows.place(startTime, startNumber));
    }

    boolean advance() {
      while (item != null && bucket != null) {
        PagedMap.Item current = item;
        long number = AliasRows.numberOf(current);
        if (number >= endNumber || AliasRows.timeOf(current) >= endTime || !tally.spend()) {
          break;
        }
        item = bucket.next(current);
        if (isFree(number)) {
          Candidate candidate = rows.rows.read(current);
          match[rows.alias] = candidate;
          scope.setSource(rows.alias, candidate.row());
          if (own.passes(match, scope, tally)) {
            return true;
          }
        }
      }
      item = null;
      return false;
    }

    private boolean isFree(long number) {
      for (int alias : known) {
        if (rowOf(alias).number() == number) {
          return false;
        }
      }
      return !tally.isUsed(number);
    }
  }
}
