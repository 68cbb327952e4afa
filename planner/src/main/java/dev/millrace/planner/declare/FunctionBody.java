package dev.millrace.planner.declare;

import dev.millrace.model.Type;
import dev.millrace.model.diagnostic.Span;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.expression.Instruction;
import dev.millrace.model.expression.UserFunction;
import dev.millrace.parser.ast.ColumnDefinition;
import dev.millrace.parser.ast.Name;
import dev.millrace.parser.ast.Statement;
import dev.millrace.parser.ast.Step;
import dev.millrace.parser.ast.Term;
import dev.millrace.planner.bind.Binder;
import dev.millrace.planner.bind.Declared;
import dev.millrace.planner.bind.Globals;
import dev.millrace.planner.bind.Problems;
import dev.millrace.planner.bind.Rejected;
import dev.millrace.planner.bind.Types;
import java.util.ArrayList;
import java.util.List;

/** Analyses the body of one CREATE FUNCTION. A variable is known from its declaration on. */
final class FunctionBody extends Binder implements Step.Visitor<Instruction> {
  private final Globals.Signature signature;
  private final Declared<Expression.Slot> locals = new Declared<>();
  private final List<Type> types = new ArrayList<>();
  private final List<Expression> calls = new ArrayList<>();
  private int loops;

  FunctionBody(Globals globals, Globals.Signature signature) {
    super(globals, "a condition");
    this.signature = signature;
  }

  UserFunction analyse(Statement.CreateFunction declaration) {
    for (ColumnDefinition parameter : declaration.parameters()) {
      declare(parameter.name(), parameter.type());
    }
    List<Instruction> body = block(declaration.body());
    return new UserFunction(
        signature.name(), signature.parameters().size(), types, signature.returns(), body);
  }

  /** The calls of scalar functions in the body. */
  List<Expression> calls() {
    return calls;
  }

  private List<Instruction> block(List<Step> steps) {
    return problems.each(steps, step -> step.accept(this));
  }

  private Expression.Slot declare(Name name, Name type) {
    if (!locals.reserve(name.text())) {
      throw problems.duplicate("a parameter or variable", name);
    }
    Expression.Slot slot =
        new Expression.Slot(Expression.Area.LOCAL, types.size(), Types.of(type, problems));
    types.add(slot.type());
    locals.define(name.text(), slot);
    return slot;
  }

  private Expression.Slot local(Name name) {
    if (!locals.has(name.text())) {
      throw problems.reject(
          "unknown-variable",
          name.span(),
          "function " + signature.name() + " has no parameter or variable " + name,
          Problems.suggest(
              name.text(),
              locals.names(),
              "pass it as an argument, or declare it in the function with CREATE VARIABLE"));
    }
    return locals.get(name.text());
  }

  @Override
  public Expression reference(Term.Reference term) {
    if (term.qualifier() != null) {
      throw readsRows(term.span(), term.qualifier() + "." + term.name());
    }
    return local(term.name());
  }

  @Override
  protected boolean isColumn(String text) {
    return locals.has(text);
  }

  @Override
  protected void scalarCalled(Term.Call term, Expression call) {
    calls.add(call);
  }

  @Override
  protected Rejected readsRows(Span span, String what) {
    return problems.reject(
        "reads-rows",
        span,
        "a function reads no rows, so it cannot use " + what,
        "pass the value as an argument");
  }

  @Override
  public Instruction declare(Step.Declare step) {
    Statement.CreateVariable variable = step.variable();
    Expression.Slot slot = declare(variable.name(), variable.type());
    return new Instruction.Assign(
        slot.index(),
        variable.value() == null
            ? Expression.Constant.nullOf(slot.type())
            : assigned(variable.value(), slot.type(), "variable " + variable.name()));
  }

  @Override
  public Instruction assign(Step.Assign step) {
    Expression.Slot slot = local(step.variable());
    return new Instruction.Assign(
        slot.index(), assigned(step.value(), slot.type(), "variable " + step.variable()));
  }

  @Override
  public Instruction branch(Step.If step) {
    return new Instruction.If(
        condition(step.condition()), block(step.then()), block(step.otherwise()));
  }

  @Override
  public Instruction loop(Step.While step) {
    loops++;
    try {
      return new Instruction.While(condition(step.condition()), block(step.body()));
    } finally {
      loops--;
    }
  }

  @Override
  public Instruction jump(Step.Jump step) {
    if (loops == 0) {
      throw problems.reject(
          "outside-loop",
          step.span(),
          (step.leavesLoop() ? "BREAK" : "CONTINUE") + " is not inside a WHILE",
          "use RETURN to leave the function");
    }
    return new Instruction.Jump(step.leavesLoop());
  }

  @Override
  public Instruction exit(Step.Return step) {
    return new Instruction.Return(
        assigned(step.value(), signature.returns(), "RETURN in " + signature.name()));
  }
}
