package dev.millrace.engine.pattern;

import dev.millrace.engine.expression.Scope;
import dev.millrace.engine.operator.OperatorContext;
import dev.millrace.model.Row;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.pattern.RowSequence;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The steps by which an attempt takes rows and ends runs. It works on one attempt at a time. */
final class Runs {
  private final List<RunVariable> variables;
  private final int[] backs;
  private final Scope scope;
  private final Scope quiet;
  private final Row counts;
  private final Row results;

  /** The row that follows the stored ones. It is stored only if it will be read again. */
  private @Nullable Row arrival;

  Runs(RowSequence sequence, List<RunVariable> variables, OperatorContext context) {
    this.variables = variables;
    backs = sequence.rows().stream().mapToInt(RowSequence.RunRow::back).toArray();
    scope = context.newScope(backs.length);
    quiet = Matchers.quietScope(backs.length, context.trigger());
    counts = new Row(variables.size());
    results = new Row(sequence.aggregates().size());
    scope.setArea(Expression.Area.LOOKUP, counts);
  }

  /** Reads the rows and the aggregates of the current attempt. */
  Scope scope() {
    return scope;
  }

  void begin(Attempt attempt, @Nullable Row row) {
    arrival = row;
    for (int index = 0; index < backs.length; index++) {
      scope.setSource(index, attempt.rows[index]);
    }
    for (int variable = 0; variable < attempt.variable; variable++) {
      counts.setLong(variable, attempt.starts[variable + 1] - attempt.starts[variable]);
    }
    scope.setArea(Expression.Area.AGGREGATE, attempt.aggregates);
  }

  /** Leaves the attempt with the rows from a number on. */
  void keepFrom(Attempt attempt, long number) {
    boolean keepsArrival = number <= attempt.end();
    while (attempt.base < number && !attempt.backlog.isEmpty()) {
      attempt.backlog.removeFirst();
      attempt.base++;
    }
    if (arrival != null && keepsArrival) {
      attempt.backlog.addLast(arrival);
    } else if (arrival != null) {
      attempt.base++;
    }
  }

  Row row(Attempt attempt, long number) {
    return number == attempt.end()
        ? Objects.requireNonNull(arrival)
        : attempt.backlog.get(number - attempt.base);
  }

  /** Adds the row at the cursor to the current run, if it satisfies the variable's condition. */
  boolean take(Attempt attempt, Row row) {
    RunVariable variable = variables.get(attempt.variable);
    boolean starts = !attempt.isInRun();
    point(scope, variable.latestRows, attempt, attempt.cursor, row);
    if (starts) {
      point(scope, variable.firstRows, attempt, attempt.cursor, row);
    }
    counts.setLong(attempt.variable, attempt.cursor - attempt.starts[attempt.variable] + 1);
    if (!variable.condition.holds(scope)) {
      for (int index : variable.latestRows) {
        scope.setSource(index, attempt.rows[index]);
      }
      return false;
    }
    remember(attempt, variable.latestRows);
    if (starts) {
      remember(attempt, variable.firstRows);
    }
    if (variable.aggregates.length > 0) {
      if (attempt.run == null) {
        attempt.run = variable.aggregation.newGroup();
      }
      variable.aggregation.add(attempt.run, variable.aggregation.inputs(scope), attempt.cursor);
    }
    if (!attempt.isOpen()) {
      attempt.startTime = row.time();
    }
    attempt.cursor++;
    return true;
  }

  /** Computes the aggregates of the current run, and says whether it may end as it is. */
  boolean mayEnd(Attempt attempt) {
    RunVariable variable = variables.get(attempt.variable);
    counts.setLong(attempt.variable, attempt.cursor - attempt.starts[attempt.variable]);
    if (attempt.run != null) {
      variable.aggregation.results(attempt.run, results);
      for (int i = 0; i < variable.aggregates.length; i++) {
        attempt.aggregates.copy(variable.aggregates[i], results, i);
      }
    }
    return variable.closing.holds(scope);
  }

  void moveToNextVariable(Attempt attempt) {
    dropRun(attempt);
    attempt.starts[++attempt.variable] = attempt.cursor;
  }

  /** Makes it a new attempt, which begins at a row. */
  void restart(Attempt attempt, long number) {
    dropRun(attempt);
    attempt.variable = 0;
    attempt.cursor = number;
    attempt.starts[0] = number;
    Arrays.fill(attempt.rows, null);
  }

  /** Takes the oldest row off a leading run, as if the attempt had begun with the next. */
  void slide(Attempt attempt) {
    RunVariable variable = variables.get(0);
    long oldest = attempt.starts[0]++;
    if (!attempt.isOpen()) {
      restart(attempt, attempt.cursor);
      return;
    }
    if (attempt.run != null) {
      point(quiet, variable.latestRows, attempt, oldest, row(attempt, oldest));
      variable.aggregation.remove(attempt.run, variable.aggregation.inputs(quiet), oldest);
    }
    Row first = row(attempt, oldest + 1);
    attempt.startTime = first.time();
    point(scope, variable.firstRows, attempt, oldest + 1, first);
    remember(attempt, variable.firstRows);
  }

  private void dropRun(Attempt attempt) {
    if (attempt.run != null) {
      variables.get(attempt.variable).aggregation.clear(attempt.run);
      attempt.run = null;
    }
  }

  /** Before the first row of a partition there is none. */
  private void point(Scope target, int[] named, Attempt attempt, long number, Row row) {
    for (int index : named) {
      long wanted = number - backs[index];
      target.setSource(
          index, wanted == number ? row : wanted < attempt.base ? null : row(attempt, wanted));
    }
  }

  private void remember(Attempt attempt, int[] named) {
    for (int index : named) {
      attempt.rows[index] = scope.source(index);
    }
  }
}
