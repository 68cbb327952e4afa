package dev.millrace.engine.expression;

import dev.millrace.model.Row;
import dev.millrace.model.expression.RoutineUse;
import dev.millrace.state.Codec;
import dev.millrace.state.StateOwner;
import java.util.List;

/** The aggregates and table functions that a program writes in SQL, for one thread. */
public interface Routines {
  /**
   * One use of an aggregate. The tables of its groups are kept under the owner.
   *
   * @param rowsLeave whether a group can lose rows
   */
  Aggregate aggregate(RoutineUse use, boolean rowsLeave, StateOwner state, Trigger trigger);

  TableFunction tableFunction(String name, Trigger trigger);

  /** Makes and stores the groups of an aggregate. */
  interface Aggregate extends Codec<Group> {
    Group newGroup();

    /** Whether running it again over the same rows can give other results. */
    boolean varies();
  }

  /** The tables of one group. They are a part of some stored value, as a deque is. */
  interface Group {
    /** Runs INITIALIZE or ITERATE. The arguments are the row's first columns; it is not kept. */
    void add(Row arguments);

    /** Says that the oldest row of a frame has left. EXPIRE runs when the next row is added. */
    void removeOldest();

    /** Appends the results as of the last row added. */
    void results(List<Row> into);

    /** Frees what it has in the store. */
    void release();
  }

  /** A table function. */
  interface TableFunction {
    /** Its rows; none if the call passed its budget, which has then been reported. */
    List<Row> call(Row arguments);
  }
}
