package dev.millrace.engine.pattern;

import dev.millrace.engine.expression.Condition;
import dev.millrace.engine.expression.KeyMaker;
import dev.millrace.engine.expression.Scope;
import dev.millrace.engine.expression.Trigger;
import dev.millrace.engine.operator.OperatorContext;
import dev.millrace.engine.operator.Phase;
import dev.millrace.engine.operator.RunningOperator;
import dev.millrace.engine.operator.Timer;
import dev.millrace.engine.result.Publisher;
import dev.millrace.engine.window.Columns;
import dev.millrace.model.Micros;
import dev.millrace.model.Row;
import dev.millrace.model.pattern.RowSequence;
import dev.millrace.model.plan.Operator;
import dev.millrace.state.Deadlines;
import dev.millrace.state.RecentKeys;
import dev.millrace.state.StateOwner;
import dev.millrace.state.Table;
import dev.millrace.state.bytes.ByteWriter;
import dev.millrace.state.bytes.Bytes;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A sequence of adjacent rows. Each partition has one attempt at a time; when that fails, the next
 * is tried on the stored rows at once.
 */
final class SequenceOperator implements RunningOperator {
  /** After the OUTPUT clause. */
  private static final int DEADLINE_STEP = 1;

  private final RowSequence sequence;
  private final List<RunVariable> variables;
  private final int last;
  private final int lookBehind;
  private final int furthestBack;
  private final long mostTries;
  private final Runs runs;
  private final DeadEnds deadEnds;
  private final Table<Attempt> attempts;
  private final RecentKeys<Attempt> recent;
  private final int keyColumn;
  private final Supplier<Attempt> newAttempt;
  private final Deadlines deadlines;
  private final Timer timer;
  private final Trigger trigger;
  private final Scope arriving;
  private final KeyMaker partition;
  private final Condition where;
  private final Publisher publisher;
  private final ByteWriter key = new ByteWriter();
  private long tries;

  SequenceOperator(Operator.Match plan, RowSequence sequence, OperatorContext context) {
    this.sequence = sequence;
    variables =
        IntStream.range(0, sequence.variables().size())
            .mapToObj(index -> new RunVariable(index, sequence, context))
            .toList();
    last = variables.size() - 1;
    lookBehind = sequence.lookBehind();
    furthestBack = sequence.rows().stream().mapToInt(RowSequence.RunRow::back).max().orElse(0);
    mostTries = Matchers.mostTries(context.limits());
    runs = new Runs(sequence, variables, context);
    deadEnds = new DeadEnds(variables);
    StateOwner state = context.state();
    AttemptCodec codec = new AttemptCodec(plan, sequence, variables, context);
    attempts = state.table("a", codec);
    recent = attempts.recentKeys();
    // A deadline is filed under the key's bytes, so those are needed anyway.
    keyColumn = sequence.isBounded() ? RecentKeys.NO_COLUMN : Columns.sole(sequence.partitionBy());
    newAttempt = codec::newAttempt;
    deadlines = state.deadlines("d");
    trigger = context.trigger();
    arriving = context.newScope(1);
    partition = context.compiler().key(sequence.partitionBy());
    where = context.compiler().condition(plan.where());
    publisher = Publisher.of(plan.results(), context);
    timer = context.timer(Phase.TIMER, DEADLINE_STEP, this::fire);
    // A deadline publishes nothing, so no run should wait for it.
    timer.setRepeating(true);
    timer.set(deadlines.earliest());
  }

  @Override
  public void accept(int port, Row row) {
    Attempt attempt = recent.edit(row, keyColumn);
    if (attempt == null) {
      arriving.setSource(0, row);
      key.clear();
      partition.write(arriving, key);
      attempt = recent.editOrAdd(row, keyColumn, key, newAttempt);
    }
    attempt.newestTime = row.time();
    begin(attempt, row);
    long arrival = attempt.end();
    while (attempt.cursor <= arrival) {
      if (++tries == mostTries) {
        giveUp(attempt, arrival);
      }
      if (step(attempt, runs.row(attempt, attempt.cursor))) {
        if (where.holds(runs.scope())) {
          publisher.add(runs.scope(), true);
        }
        runs.restart(attempt, attempt.cursor);
      }
    }
    if (attempt.isOpen() && attempt.deadline == Timer.NEVER && sequence.stable()) {
      setDeadline(attempt);
    }
    finish(attempt);
    publisher.publish();
  }

  private void begin(Attempt attempt, @Nullable Row row) {
    tries = 0;
    deadEnds.clear();
    runs.begin(attempt, row);
  }

  /** Tries the row at the cursor, and says whether the attempt is now a match. */
  private boolean step(Attempt attempt, Row row) {
    RunVariable variable = variables.get(attempt.variable);
    long until = Micros.plus(attempt.isOpen() ? attempt.startTime : row.time(), sequence.within());
    boolean late = sequence.isBounded() && row.time() >= until;
    if (late && variable.slides) {
      runs.slide(attempt);
      return false;
    }
    if (!late && deadEnds.isAhead(attempt, until)) {
      retry(attempt, deadEnds.isLate(attempt));
      return false;
    }
    boolean taken = !late && runs.take(attempt, row);
    if (taken && variable.star) {
      return false;
    }
    if (!attempt.isInRun() || !runs.mayEnd(attempt)) {
      deadEnds.note(attempt, late, row.time());
      retry(attempt, late);
      return false;
    }
    if (attempt.variable == last) {
      return true;
    }
    runs.moveToNextVariable(attempt);
    return false;
  }

  private void retry(Attempt attempt, boolean late) {
    runs.restart(attempt, retryFrom(attempt, late));
  }

  private long retryFrom(Attempt attempt, boolean late) {
    if (late || !variables.get(0).star || !attempt.isOpen()) {
      return attempt.starts[0] + 1;
    }
    return attempt.variable == 0 ? attempt.cursor : attempt.starts[1];
  }

  private void giveUp(Attempt attempt, long arrival) {
    trigger.limitReached(
        "one row takes more than "
            + mostTries
            + " tries of earlier rows, so the search goes on from that row without them; bound"
            + " the sequence with WITHIN, or raise results-per-row");
    runs.restart(attempt, arrival);
  }

  /** Drops the rows that nothing will read. A partition left with none goes at the next commit. */
  private void finish(Attempt attempt) {
    long needed = attempt.cursor;
    RunVariable variable = variables.get(attempt.variable);
    if (attempt.isOpen() && variables.get(0).slides) {
      needed = attempt.starts[0];
    } else if (attempt.isOpen()
        && !(attempt.variable == last && attempt.isInRun() && !variable.hasClosing)) {
      needed = retryFrom(attempt, sequence.isBounded());
    }
    runs.keepFrom(
        attempt,
        Math.min(needed - lookBehind, attempt.cursor - (attempt.isOpen() ? furthestBack : 0)));
    if (attempt.isIdle() && attempt.deadline != Timer.NEVER) {
      deadlines.remove(attempt.deadline, key.toBytes());
      attempt.deadline = Timer.NEVER;
    }
  }

  private void setDeadline(Attempt attempt) {
    attempt.deadline =
        sequence.isBounded() ? Micros.plus(attempt.newestTime, sequence.within()) : Timer.NEVER;
    if (attempt.deadline != Timer.NEVER) {
      deadlines.add(attempt.deadline, key.toBytes(), Bytes.EMPTY);
      timer.setNoLaterThan(attempt.deadline);
    }
  }

  private void fire(long instant) {
    for (long work = 0; work < Matchers.PIECE; work++) {
      Deadlines.Due due = deadlines.poll(instant);
      if (due == null) {
        break;
      }
      key.clear();
      key.writeRaw(due.key());
      Attempt attempt = Objects.requireNonNull(attempts.edit(key));
      attempt.deadline = Timer.NEVER;
      if (Micros.plus(attempt.newestTime, sequence.within()) > instant) {
        setDeadline(attempt);
      } else {
        begin(attempt, null);
        failHopelessAttempts(attempt);
        finish(attempt);
        work += tries;
      }
    }
    timer.set(deadlines.earliest());
  }

  /**
   * The partition's next row will be too late for any attempt that begins with a stored row, so
   * those can fail now. One that would match is left as it is, for that row to publish.
   */
  private void failHopelessAttempts(Attempt attempt) {
    while (++tries < mostTries && (attempt.isOpen() || attempt.cursor < attempt.end())) {
      if (attempt.cursor < attempt.end()) {
        if (step(attempt, runs.row(attempt, attempt.cursor))) {
          runs.restart(attempt, attempt.starts[0]);
          return;
        }
      } else if (variables.get(attempt.variable).slides) {
        runs.restart(attempt, attempt.cursor);
      } else if (attempt.isInRun() && runs.mayEnd(attempt)) {
        if (attempt.variable == last) {
          return;
        }
        runs.moveToNextVariable(attempt);
      } else {
        deadEnds.note(attempt, true, Long.MAX_VALUE);
        retry(attempt, true);
      }
    }
  }
}
