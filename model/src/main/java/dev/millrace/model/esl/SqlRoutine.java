package dev.millrace.model.esl;

import dev.millrace.model.Schema;
import dev.millrace.model.expression.Expression;
import java.util.List;

/**
 * An AGGREGATE, WINDOW AGGREGATE or table function.
 *
 * <p>Its expressions read LOCAL slots: the columns of the oldest row of {@code inwindow}, if it has
 * that table, then the parameters, then SQLCODE.
 *
 * @param namesColumns whether the result is declared as a list of columns, not as a bare type
 * @param tables in a WINDOW AGGREGATE, {@code inwindow} comes first
 * @param entering the row that the arguments make in {@code inwindow}
 * @param readsWindow whether a block other than EXPIRE uses {@code inwindow}
 * @param subqueries number {@code i} is called as the user function {@link Subquery#nameOf
 *     nameOf(i)}
 * @param varies whether it, or anything that it calls, can answer the same rows differently
 * @param services the databases that it, or anything that it calls, reads
 * @param version a digest of it and of all the routines and functions that it calls
 */
public record SqlRoutine(
    String name,
    Kind kind,
    Schema parameters,
    Schema result,
    boolean namesColumns,
    List<LocalTable> tables,
    List<Expression> entering,
    boolean readsWindow,
    Blocks blocks,
    List<Subquery> subqueries,
    boolean varies,
    List<String> services,
    String version) {
  /** The number of {@code inwindow} among the tables of a WINDOW AGGREGATE. */
  public static final int INWINDOW = 0;

  /** What was declared. */
  public enum Kind {
    AGGREGATE,
    WINDOW_AGGREGATE,
    TABLE_FUNCTION
  }

  /**
   * The statements. Those of a table function are its {@code initialize}.
   *
   * @param setup fills the tables that are declared with AS, just before INITIALIZE
   */
  public record Blocks(
      List<Change> setup,
      List<Change> initialize,
      List<Change> iterate,
      List<Change> expire,
      List<Change> terminate) {}

  /** Whether it returns rows from TERMINATE. */
  public boolean isBlocking() {
    return blocks.terminate().stream().anyMatch(Change.Return.class::isInstance);
  }

  /** The LOCAL slot of the first parameter. */
  public int firstParameter() {
    return entering.size();
  }

  public int sqlCodeSlot() {
    return firstParameter() + parameters.size();
  }

  public SqlRoutine with(boolean newVaries, List<String> newServices, String newVersion) {
    return new SqlRoutine(
        name,
        kind,
        parameters,
        result,
        namesColumns,
        tables,
        entering,
        readsWindow,
        blocks,
        subqueries,
        newVaries,
        newServices,
        newVersion);
  }
}
