package dev.millrace.engine.query;

import dev.millrace.engine.aggregate.Removal;
import dev.millrace.engine.expression.Scope;
import dev.millrace.engine.operator.OperatorContext;
import dev.millrace.engine.operator.Phase;
import dev.millrace.engine.operator.RunningOperator;
import dev.millrace.engine.operator.Timer;
import dev.millrace.engine.window.RunningWindow;
import dev.millrace.model.Micros;
import dev.millrace.model.Row;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.plan.Operator;
import dev.millrace.state.Deadlines;
import dev.millrace.state.PagedDeque;
import dev.millrace.state.bytes.ByteReader;
import dev.millrace.state.bytes.ByteWriter;
import dev.millrace.state.bytes.Bytes;

/**
 * Sessions. Each has one deadline, which a row does not move: when it falls due and the session has
 * gone on, it is set again. So by the instant at which sessions end, exactly their deadlines are
 * there, in the order of their keys.
 */
final class SessionSlice implements RunningOperator {
  private final long gap;
  private final OperatorContext context;
  private final OwnSlices sessions;
  private final Groups groups;
  private final Deadlines deadlines;
  private final SliceIntake intake;
  private final Timer timer;
  private final ByteWriter record = new ByteWriter();

  /** Stands for a group key while stored rows are read, for RANDOM() to depend on. */
  private final Row identity = new Row(1);

  private int work;

  SessionSlice(Operator.Slice plan, long gap, OperatorContext context) {
    this.gap = gap;
    this.context = context;
    sessions = new OwnSlices(plan, Removal.NEVER, context);
    groups = sessions.groups;
    deadlines = context.state().deadlines("d");
    intake = new SliceIntake(plan, context);
    TurnCells cells = new TurnCells(plan, intake.result, context);
    timer = context.timer(Phase.CLOSE, 1, time -> fire(time, cells));
    timer.set(deadlines.earliest());
  }

  @Override
  public void accept(int port, Row row) {
    if (!intake.take(row)) {
      return;
    }
    OwnSlices.Open session = sessions.edit(intake.arriving);
    if (session.count++ == 0) {
      session.first = row.time();
      long end = Micros.plus(row.time(), gap);
      deadlines.add(end, session.group.key, Bytes.EMPTY);
      timer.setNoLaterThan(end);
    }
    session.last = row.time();
    if (sessions.storesRows) {
      record.clear();
      record.writeBytes(context.age());
      sessions.storedValues.write(intake.arriving, record);
      sessions.records(session).addLast(record);
    } else {
      accumulate(session.group, intake.arriving);
    }
  }

  private void accumulate(Group group, Scope scope) {
    groups.accumulate(group, scope);
    if (groups.loose.isUsed()) {
      group.newest = groups.loose.toBytes(scope);
    }
  }

  private void fire(long time, TurnCells cells) {
    cells.during(() -> closePiece(time));
    timer.set(deadlines.earliest());
  }

  private boolean closePiece(long time) {
    for (work = 0; work < RunningWindow.PIECE; work++) {
      Deadlines.Due due = deadlines.poll(time);
      if (due == null) {
        return true;
      }
      OwnSlices.Open session = sessions.edit(due.key());
      long end = Micros.plus(session.last, gap);
      if (end > time || !close(session, end)) {
        deadlines.add(end, due.key(), Bytes.EMPTY);
      }
    }
    return deadlines.earliest() > time;
  }

  /** Says whether it is done, rather than out of its piece. */
  private boolean close(OwnSlices.Open session, long end) {
    intake.bounds.set(session.first, end);
    if (sessions.storesRows) {
      for (PagedDeque rows = sessions.records(session); !rows.isEmpty(); rows.removeFirst()) {
        if (work++ >= RunningWindow.PIECE) {
          return false;
        }
        takeStored(rows.first(), session.group);
      }
    }
    if (sessions.grouped) {
      groups.publishDue(session.group, intake.result, true);
    }
    sessions.remove(session);
    return true;
  }

  private void takeStored(ByteReader stored, Group group) {
    Scope scope = intake.result;
    byte[] age = stored.readBytes();
    identity.setObject(0, age);
    scope.setArea(Expression.Area.KEY, identity);
    sessions.storedValues.read(stored, scope);
    if (sessions.grouped) {
      accumulate(group, scope);
    } else {
      groups.publisher.publishDue(scope, age);
      groups.publisher.endGroup(scope);
    }
  }
}
