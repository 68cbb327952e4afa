package dev.millrace.parser.ast;

import dev.millrace.model.diagnostic.Span;
import java.util.List;

/** A statement in the body of a function. */
public sealed interface Step {

  <R> R accept(Visitor<R> visitor);

  /** One method for each kind of step. */
  interface Visitor<R> {
    R declare(Declare step);

    R assign(Assign step);

    R branch(If step);

    R loop(While step);

    R jump(Jump step);

    R exit(Return step);
  }

  /** CREATE VARIABLE. */
  record Declare(Statement.CreateVariable variable) implements Step {

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.declare(this);
    }
  }

  /** {@code variable = value}. */
  record Assign(Name variable, Term value) implements Step {

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.assign(this);
    }
  }

  /** IF. An ELSEIF is an IF in {@code otherwise}. */
  record If(Term condition, List<Step> then, List<Step> otherwise) implements Step {

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.branch(this);
    }
  }

  /** WHILE. */
  record While(Term condition, List<Step> body) implements Step {

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.loop(this);
    }
  }

  /** BREAK if it leaves the loop, else CONTINUE. */
  record Jump(boolean leavesLoop, Span span) implements Step {

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.jump(this);
    }
  }

  /** RETURN. */
  record Return(Term value) implements Step {

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.exit(this);
    }
  }
}
