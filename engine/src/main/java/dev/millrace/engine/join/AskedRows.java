package dev.millrace.engine.join;

import dev.millrace.engine.expression.ExpressionCompiler;
import dev.millrace.engine.expression.KeyMaker;
import dev.millrace.engine.expression.Scope;
import dev.millrace.engine.expression.Trigger;
import dev.millrace.engine.relation.Answers;
import dev.millrace.engine.relation.DatabaseAnswers;
import dev.millrace.engine.relation.RowCursor;
import dev.millrace.model.Row;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.query.Asked;
import dev.millrace.model.query.DatabaseQuery;
import dev.millrace.model.query.TableCall;
import dev.millrace.state.bytes.ByteWriter;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The latest answer of a source that is asked for each row of the stream, as rows to join. */
final class AskedRows {
  private final Answers answers;
  private final ExpressionCompiler compiler;
  private final Trigger trigger;
  private List<Row> answer = List.of();

  /** The joined row, if the source is asked as a search reaches it. */
  private @Nullable Scope joined;

  AskedRows(Asked plan, ExpressionCompiler compiler, Trigger trigger) {
    this.compiler = compiler;
    this.trigger = trigger;
    answers =
        plan instanceof TableCall call
            ? new CalledRows(call, compiler, trigger)
            : new DatabaseAnswers((DatabaseQuery) plan, compiler);
  }

  void ask(Scope scope) {
    if (answers instanceof CalledRows called) {
      called.newTrigger();
      joined = scope;
    } else {
      answer = answers.ask(scope);
    }
  }

  /** Takes a row of the source's channel. */
  void accept(Row row) {
    answers.clear(row);
  }

  RowCursor cursor(List<Expression> key) {
    return new Cursor(compiler.key(key));
  }

  /** Scans, since an answer is read for one trigger only. */
  private final class Cursor implements RowCursor {
    private final KeyMaker key;
    private final Scope scope = new Scope(trigger, 1);
    private final ByteWriter found = new ByteWriter();
    private byte[] sought = new byte[0];
    private int index;

    Cursor(KeyMaker key) {
      this.key = key;
    }

    @Override
    public void seek(ByteWriter wanted) {
      sought = wanted.toBytes();
      if (joined != null) {
        answer = answers.ask(joined);
      }
      index = -1;
    }

    @Override
    public boolean next() {
      while (++index < answer.size()) {
        scope.setSource(0, row());
        found.clear();
        if (key.write(scope, found)
            && Arrays.equals(found.array(), 0, found.size(), sought, 0, sought.length)) {
          return true;
        }
      }
      return false;
    }

    @Override
    public Row row() {
      return answer.get(index).at(trigger.now());
    }

    @Override
    public long id() {
      return index;
    }
  }
}
