package dev.millrace.model.expression;

import java.util.List;

/** A statement in the body of a {@link UserFunction}. */
public sealed interface Instruction {
  <R> R accept(Visitor<R> visitor);

  /** One method for each kind of instruction. */
  interface Visitor<R> {
    R assign(Assign assign);

    R branch(If branch);

    R loop(While loop);

    R jump(Jump jump);

    R exit(Return exit);
  }

  /** Sets a local. */
  record Assign(int local, Expression value) implements Instruction {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.assign(this);
    }
  }

  /** IF. An ELSEIF is an IF in {@code otherwise}. */
  record If(Expression condition, List<Instruction> then, List<Instruction> otherwise)
      implements Instruction {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.branch(this);
    }
  }

  /** WHILE. */
  record While(Expression condition, List<Instruction> body) implements Instruction {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.loop(this);
    }
  }

  /** BREAK if it leaves the loop, else CONTINUE. */
  record Jump(boolean leavesLoop) implements Instruction {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.jump(this);
    }
  }

  /** RETURN. A body that ends without one returns NULL. */
  record Return(Expression value) implements Instruction {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.exit(this);
    }
  }
}
