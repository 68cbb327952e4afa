package dev.millrace.model.pattern;

import java.util.List;

/** The terms of a pattern. An alias is its index in FROM. */
public sealed interface Shape {
  <R> R accept(Visitor<R> visitor);

  /** One method for each kind of term. */
  interface Visitor<R> {
    R one(One one);

    R inOrder(InOrder inOrder);

    R all(All all);

    R any(Any any);

    R within(Within within);
  }

  /** One row of an alias. */
  record One(int alias) implements Shape {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.one(this);
    }
  }

  /**
   * A sequence.
   *
   * @param absent the aliases that must have no row before each term, and then those after the last
   */
  record InOrder(List<Shape> terms, List<List<Integer>> absent) implements Shape {
    public InOrder {
      if (terms.isEmpty() || absent.size() != terms.size() + 1) {
        throw new IllegalArgumentException("a sequence has terms, and a gap around each");
      }
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.inOrder(this);
    }
  }

  /** All the terms, in any order. */
  record All(List<Shape> terms) implements Shape {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.all(this);
    }
  }

  /** One of the terms. */
  record Any(List<Shape> terms) implements Shape {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.any(this);
    }
  }

  /** A term whose last row is less than so many microseconds after its first. */
  record Within(long interval, Shape term) implements Shape {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.within(this);
    }
  }
}
