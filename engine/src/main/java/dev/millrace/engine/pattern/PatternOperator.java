package dev.millrace.engine.pattern;

import dev.millrace.engine.expression.Condition;
import dev.millrace.engine.expression.Scope;
import dev.millrace.engine.operator.OperatorContext;
import dev.millrace.engine.operator.Phase;
import dev.millrace.engine.operator.RunningOperator;
import dev.millrace.engine.operator.Timer;
import dev.millrace.engine.result.Publisher;
import dev.millrace.model.Row;
import dev.millrace.model.pattern.Aliases;
import dev.millrace.model.pattern.PatternPlan;
import dev.millrace.model.pattern.RowPattern;
import dev.millrace.model.plan.Operator;
import dev.millrace.state.Codecs;
import dev.millrace.state.Deadlines;
import dev.millrace.state.Single;
import dev.millrace.state.StateOwner;
import dev.millrace.state.bytes.Bytes;
import dev.millrace.state.bytes.RowCodec;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * MATCHING. It stores rows, and searches them when a match can be decided: as a row arrives that
 * may be its last or, before a trailing negation, at the deadline of one that may be its first.
 */
final class PatternOperator implements RunningOperator {
  /** After the OUTPUT clause. */
  private static final int DEADLINE_STEP = 1;

  private static final int[] NO_ALIASES = {};

  private final RowPattern pattern;
  private final OperatorContext context;
  private final boolean timed;
  private final int[][] aliasesOfSource;
  private final int[] once;
  private final AliasRows[] stored;
  private final Intake[] intakes;
  private final long[] expiries;
  private final MatchSearch search;
  private final @Nullable DueMatches unsorted;
  private final Single<long[]> numbers;
  private final Deadlines deadlines;
  private final Timer timer;
  private final Scope arriving;
  private final Scope scope;
  private final Condition where;
  private final Publisher publisher;

  PatternOperator(Operator.Match plan, RowPattern pattern, OperatorContext context) {
    this.pattern = pattern;
    this.context = context;
    timed = pattern.endsInAbsence();
    int count = pattern.aliases().size();
    aliasesOfSource =
        IntStream.range(0, plan.sources().size())
            .mapToObj(
                source ->
                    IntStream.range(0, count)
                        .filter(alias -> pattern.sourceOf(alias) == source)
                        .toArray())
            .toArray(int[][]::new);
    once = IntStream.range(0, count).filter(alias -> pattern.aliases().get(alias).once()).toArray();
    StateOwner state = context.state();
    numbers =
        state.single(
            "n",
            Codecs.of(
                (next, out) -> out.writeCount(next[0]),
                in -> new long[] {in.readCount()},
                next -> 24),
            () -> new long[1]);
    deadlines = state.deadlines("d");

    PatternPlan ways = new PatternPlan(pattern);
    RowCodec[] codecs = new RowCodec[count];
    stored = new AliasRows[count];
    for (int alias = 0; alias < count; alias++) {
      int own = alias;
      int source = pattern.sourceOf(alias);
      // ONCE removes a row from all its aliases, so it must have the keys of them all.
      codecs[alias] =
          Matchers.codec(
              plan,
              source,
              row -> once.length == 0 ? row == own : pattern.sourceOf(row) == source,
              context);
      boolean leads = timed && ways.findings().stream().anyMatch(each -> each.pivot() == own);
      stored[alias] =
          new AliasRows(alias, ways.keeping(alias), leads, codecs[alias], deadlines, context);
    }
    intakes = new Intake[count];
    for (int alias = 0; alias < count; alias++) {
      intakes[alias] = new Intake(alias, pattern, ways.keeping(alias), stored, context);
    }
    expiries = new long[count];
    search = new MatchSearch(ways, pattern, stored, context);
    unsorted = timed && !ways.isLedByFirstAlias() ? new DueMatches(state.map("m"), codecs) : null;

    arriving = context.newScope(1);
    scope = context.newScope(count);
    where = context.compiler().condition(plan.where());
    publisher = Publisher.of(plan.results(), context);
    timer = context.timer(Phase.TIMER, DEADLINE_STEP, this::fire);
    // Without a trailing negation a deadline publishes nothing, so no run should wait for it.
    timer.setRepeating(!timed);
    timer.set(nextInstant());
  }

  @Override
  public void accept(int port, Row row) {
    long filled = 0;
    for (int alias : aliasesOfSource[port]) {
      filled |= intakes[alias].takes(row) ? Aliases.only(alias) : 0;
    }
    if (filled == 0) {
      return;
    }
    Candidate arrival =
        new Candidate(row, numbers.edit()[0]++, timed ? context.age() : Bytes.EMPTY);
    List<@Nullable Candidate[]> matches = timed ? List.of() : search.find(arrival, filled, once);
    store(arrival, aliasesOfSource[port], filled);
    for (@Nullable Candidate[] match : matches) {
      useUp(match);
      if (satisfiesWhere(match)) {
        publisher.add(scope, true);
      }
    }
    timer.set(nextInstant());
    if (!matches.isEmpty()) {
      publisher.publish();
    }
  }

  /** In three rounds, because under none of its aliases does a row come before itself. */
  private void store(Candidate arrival, int[] aliases, long filled) {
    for (int alias : aliases) {
      if (Aliases.has(filled, alias)) {
        intakes[alias].cancel();
      }
    }
    for (int alias : aliases) {
      expiries[alias] =
          Aliases.has(filled, alias) ? intakes[alias].expiry(arrival.time()) : Intake.USELESS;
    }
    for (int alias : aliases) {
      if (expiries[alias] != Intake.USELESS) {
        stored[alias].add(arrival, expiries[alias], arriving);
      }
    }
  }

  /** A row that ONCE has used up still counts for a negated alias. */
  private void useUp(@Nullable Candidate[] match) {
    for (int alias : once) {
      Candidate used = match[alias];
      for (int other : aliasesOfSource[pattern.sourceOf(alias)]) {
        if (used != null && !pattern.aliases().get(other).negated()) {
          stored[other].remove(used);
        }
      }
    }
  }

  private void fire(long instant) {
    for (int work = 0; work < Matchers.PIECE; work++) {
      if (expireLone(instant)) {
        continue;
      }
      Deadlines.Due due = deadlines.poll(instant);
      if (due != null) {
        work += expire(due);
      } else if (unsorted != null && unsorted.instant() == instant) {
        publishNext(unsorted, instant);
      } else {
        break;
      }
    }
    timer.set(nextInstant());
  }

  /** These come first, because any row of the instant may be part of any of its matches. */
  private boolean expireLone(long instant) {
    for (AliasRows rows : stored) {
      if (rows.earliestLone() <= instant) {
        rows.expireLone(timed);
        return true;
      }
    }
    return false;
  }

  /** Drops a row, and gives the number of matches that began with it. */
  private int expire(Deadlines.Due due) {
    int alias = AliasRows.aliasOf(due);
    Candidate first = stored[alias].expire(due);
    if (first == null) {
      return 0;
    }
    List<@Nullable Candidate[]> matches =
        search.find(first, Aliases.only(alias), unsorted == null ? once : NO_ALIASES);
    for (@Nullable Candidate[] match : matches) {
      if (unsorted == null) {
        publishDue(match);
      } else {
        unsorted.add(due.time(), match);
      }
    }
    return matches.size();
  }

  private void publishNext(DueMatches matches, long instant) {
    @Nullable Candidate[] match = matches.poll(instant);
    if (match != null) {
      for (int alias : once) {
        Candidate used = match[alias];
        if (used != null) {
          matches.use(instant, used);
        }
      }
      publishDue(match);
    }
  }

  private void publishDue(@Nullable Candidate[] match) {
    useUp(match);
    byte[] order = Candidate.orderOf(match);
    Candidate.seed(scope, order);
    if (satisfiesWhere(match)) {
      publisher.publishDue(scope, order);
    }
  }

  private boolean satisfiesWhere(@Nullable Candidate[] match) {
    for (int alias = 0; alias < match.length; alias++) {
      Candidate candidate = match[alias];
      scope.setSource(alias, candidate == null ? null : candidate.row());
    }
    return where.holds(scope);
  }

  private long nextInstant() {
    long next = Math.min(deadlines.earliest(), unsorted == null ? Timer.NEVER : unsorted.instant());
    for (AliasRows rows : stored) {
      next = Math.min(next, rows.earliestLone());
    }
    return next;
  }
}
