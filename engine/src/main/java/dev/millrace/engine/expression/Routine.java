package dev.millrace.engine.expression;

import dev.millrace.model.Row;
import dev.millrace.model.Type;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.expression.UserFunction;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A CREATE FUNCTION, ready to be called. Nodes hold their values, so each level of a recursion runs
 * its own copy of the body, which is compiled when that level is first reached and then kept.
 */
final class Routine {
  /** Work on a string takes time by its length, so reading this much of one costs a step. */
  private static final int CHARACTERS_PER_STEP = 1024;

  private final UserFunction function;
  private final Budget budget;
  private final Function<Expression, Evaluator> compiler;
  private final Deque<Frame> idle = new ArrayDeque<>();

  Routine(UserFunction function, Budget budget, Function<Expression, Evaluator> compiler) {
    this.function = function;
    this.budget = budget;
    this.compiler = compiler;
  }

  Evaluator call(Evaluator[] arguments) {
    return new Call(arguments);
  }

  /** A node of a body, made to pay for the length of its value. */
  static Evaluator metered(Evaluator node, Budget budget) {
    if (!node.type.isObject() || node instanceof Leaves.Constant) {
      return node;
    }
    return new Evaluator(node.type) {
      @Override
      boolean evaluate(Scope scope) {
        if (!node.evaluate(scope)) {
          return false;
        }
        int length = type == Type.STRING ? node.asText().length() : node.asBlob().length;
        budget.spend(length / CHARACTERS_PER_STEP);
        return take(node);
      }
    };
  }

  /** One copy of the body and its locals. The column after the locals holds the result. */
  private final class Frame {
    private final int result = function.locals().size();
    private final Row locals = new Row(result + 1);
    private final Statements.Statement body =
        new Statements(compiler, budget, locals, result).block(function.body());
    private @Nullable Scope scope;

    Scope scopeUnder(Scope caller) {
      if (scope == null || !scope.trigger().equals(caller.trigger())) {
        scope = new Scope(caller.trigger(), 0);
        scope.setArea(Expression.Area.LOCAL, locals);
      }
      // RANDOM depends on the group.
      scope.setArea(Expression.Area.KEY, caller.area(Expression.Area.KEY));
      return scope;
    }
  }

  private final class Call extends Evaluator {
    private final Evaluator[] arguments;
    private final Row values;

    Call(Evaluator[] arguments) {
      super(function.returns());
      this.arguments = arguments;
      this.values = new Row(arguments.length);
    }

    @Override
    boolean evaluate(Scope scope) {
      for (int i = 0; i < arguments.length; i++) {
        arguments[i].fill(scope, values, i);
      }
      Trigger trigger = scope.trigger();
      if (!budget.isIdle()) {
        return run(scope);
      }
      try {
        return run(scope);
      } catch (Budget.ExhaustedException e) {
        trigger.limitReached("a call of " + function.name() + " " + e.getMessage());
      } catch (StackOverflowError e) {
        // Each limit on nesting leaves room, but deep expressions in deep calls multiply.
        trigger.limitReached(
            "a call of " + function.name() + " nested too deeply: lower the limit function-depth");
      } finally {
        budget.reset();
      }
      return false;
    }

    private boolean run(Scope caller) {
      budget.enter();
      Frame frame = idle.isEmpty() ? new Frame() : idle.pop();
      try {
        for (int i = 0; i <= frame.result; i++) {
          if (i < arguments.length) {
            frame.locals.copy(i, values, i);
          } else {
            frame.locals.setNull(i);
          }
        }
        frame.body.run(frame.scopeUnder(caller));
        budget.leave();
        return load(frame.locals, frame.result);
      } finally {
        idle.push(frame);
      }
    }
  }
}
