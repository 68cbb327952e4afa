package dev.millrace.engine.expression;

import dev.millrace.model.Row;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.expression.Instruction;
import java.util.List;
import java.util.function.Function;

/** Compiles the body of a function. Each statement, and each turn of a loop, costs a step. */
final class Statements implements Instruction.Visitor<Statements.Statement> {
  private final Function<Expression, Evaluator> compiler;
  private final Budget budget;
  private final Row locals;
  private final int resultColumn;

  /** Where to go after a statement. */
  enum Flow {
    NEXT,
    BREAK,
    CONTINUE,
    RETURN
  }

  /** A compiled instruction. */
  interface Statement {
    Flow run(Scope scope);
  }

  Statements(
      Function<Expression, Evaluator> compiler, Budget budget, Row locals, int resultColumn) {
    this.compiler = compiler;
    this.budget = budget;
    this.locals = locals;
    this.resultColumn = resultColumn;
  }

  Statement block(List<Instruction> instructions) {
    Statement[] statements =
        instructions.stream().map(each -> each.accept(this)).toArray(Statement[]::new);
    return scope -> {
      for (Statement statement : statements) {
        budget.spend(1);
        Flow flow = statement.run(scope);
        if (flow != Flow.NEXT) {
          return flow;
        }
      }
      return Flow.NEXT;
    };
  }

  @Override
  public Statement assign(Instruction.Assign assign) {
    return set(assign.local(), assign.value(), Flow.NEXT);
  }

  @Override
  public Statement branch(Instruction.If branch) {
    Condition condition = compiler.apply(branch.condition());
    Statement then = block(branch.then());
    Statement otherwise = block(branch.otherwise());
    return scope -> condition.holds(scope) ? then.run(scope) : otherwise.run(scope);
  }

  @Override
  public Statement loop(Instruction.While loop) {
    Condition condition = compiler.apply(loop.condition());
    Statement body = block(loop.body());
    return scope -> {
      while (condition.holds(scope)) {
        budget.spend(1);
        Flow flow = body.run(scope);
        if (flow == Flow.RETURN) {
          return flow;
        }
        if (flow == Flow.BREAK) {
          break;
        }
      }
      return Flow.NEXT;
    };
  }

  @Override
  public Statement jump(Instruction.Jump jump) {
    Flow flow = jump.leavesLoop() ? Flow.BREAK : Flow.CONTINUE;
    return scope -> flow;
  }

  @Override
  public Statement exit(Instruction.Return exit) {
    return set(resultColumn, exit.value(), Flow.RETURN);
  }

  private Statement set(int column, Expression expression, Flow then) {
    Evaluator value = compiler.apply(expression);
    return scope -> {
      value.fill(scope, locals, column);
      return then;
    };
  }
}
