package dev.millrace.engine.esl;

import dev.millrace.engine.expression.Budget;
import dev.millrace.engine.expression.ExpressionCompiler;
import dev.millrace.engine.expression.Trigger;
import dev.millrace.model.Row;
import dev.millrace.model.esl.Change;
import dev.millrace.model.esl.SqlRoutine;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;

/**
 * A routine, ready to be called. Compiled expressions hold their values, so each level of a
 * recursion runs a {@link Frame} of its own, compiled when that level is first reached and kept.
 */
final class Body {
  /** What a call runs. */
  enum Block {
    INITIALIZE,
    ITERATE,
    EXPIRE,
    TERMINATE
  }

  final SqlRoutine routine;
  final TableShape[] shapes;

  /** More results than this are refused all together, so holding one more is enough. */
  final int mostResults;

  private final ExpressionCompiler compiler;
  private final Call call;
  private final Deque<Frame> idle = new ArrayDeque<>();

  Body(SqlRoutine routine, ExpressionCompiler compiler, Call call) {
    this.routine = routine;
    this.compiler = compiler;
    this.call = call;
    mostResults = compiler.limits().resultsPerRow();
    shapes = routine.tables().stream().map(TableShape::new).toArray(TableShape[]::new);
  }

  /** Whether the rows of a table only ever come at one end and leave at the other. */
  boolean isQueue(int table) {
    SqlRoutine.Blocks blocks = routine.blocks();
    return routine.kind() == SqlRoutine.Kind.WINDOW_AGGREGATE
        && table == SqlRoutine.INWINDOW
        && routine.tables().get(table).indexes().isEmpty()
        && Stream.of(blocks.initialize(), blocks.iterate(), blocks.expire(), blocks.terminate())
            .flatMap(List::stream)
            .noneMatch(
                change ->
                    (change instanceof Change.Update update && update.table() == table)
                        || (change instanceof Change.Delete delete && delete.table() == table));
  }

  /** Whether a call now would be made by a query, not by another routine. */
  boolean isOutermost() {
    return call.budget.isIdle();
  }

  /** The row that arguments make in {@code inwindow}, good until the next call. */
  Row entering(Row arguments, Trigger trigger) {
    if (isOutermost()) {
      call.begin(trigger);
    }
    Frame frame = take();
    Row row = frame.entering(arguments);
    idle.push(frame);
    return row;
  }

  /**
   * Runs a block, and appends the rows that it returns. What TERMINATE does to the tables is undone
   * afterwards, since more rows may follow.
   *
   * @return false if it passed its budget; it has then been undone and reported
   */
  boolean run(Block block, LocalRows[] tables, Row arguments, List<Row> returned, Trigger trigger) {
    if (!isOutermost()) {
      // A failure here undoes the outermost call, which drops these tables and this frame.
      run(take(), block, tables, arguments, returned);
      return true;
    }
    call.begin(trigger);
    int before = returned.size();
    Frame frame = take();
    String failure;
    try {
      run(frame, block, tables, arguments, returned);
      return true;
    } catch (Budget.ExhaustedException e) {
      failure = e.getMessage();
    } catch (StackOverflowError e) {
      // Each limit on nesting leaves room, but deep queries in deep calls multiply.
      failure = "nested too deeply: lower the limit function-depth";
    } finally {
      call.budget.reset();
    }
    // The frame is not used again: its joins and groups were stopped half way.
    frame.journal.undo();
    returned.subList(before, returned.size()).clear();
    trigger.limitReached("a call of " + routine.name() + " " + failure + ", and was undone");
    return false;
  }

  private void run(
      Frame frame, Block block, LocalRows[] tables, Row arguments, List<Row> returned) {
    call.budget.enter();
    frame.run(block, tables, arguments, returned);
    call.budget.leave();
    if (block == Block.TERMINATE) {
      frame.journal.undo();
    } else {
      frame.journal.forget();
    }
    idle.push(frame);
  }

  private Frame take() {
    Frame frame = idle.poll();
    return frame == null ? new Frame(routine, shapes, compiler, call) : frame;
  }
}
