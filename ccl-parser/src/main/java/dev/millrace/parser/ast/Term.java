package dev.millrace.parser.ast;

import dev.millrace.model.diagnostic.Span;
import dev.millrace.model.esl.Subquery.Use;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An expression as it is written: its names are not resolved and it has no type yet. */
public sealed interface Term {
  Span span();

  /** The terms directly inside this one, but not those of a subquery. */
  default List<Term> children() {
    return List.of();
  }

  <R> R accept(Visitor<R> visitor);

  /** One method for each kind of term. */
  interface Visitor<R> {
    R literal(Literal term);

    R duration(Duration term);

    R reference(Reference term);

    R indexed(Indexed term);

    R parameter(Parameter term);

    R mark(Mark term);

    R operation(Operation term);

    R call(Call term);

    R cast(Cast term);

    R choice(Choice term);

    R subquery(Subquery term);

    R runRow(RunRow term);

    R runAggregate(RunAggregate term);
  }

  /** A literal. The text of a quoted one has lost its quotes. */
  record Literal(Kind kind, String text, Span span) implements Term {
    /** How the literal is written. */
    public enum Kind {
      NULL,
      BOOLEAN,
      INTEGER,
      LONG,
      FLOAT,
      STRING,
      DOUBLE_QUOTED,
      TIMESTAMP,
      INTERVAL
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.literal(this);
    }
  }

  /** {@code 1 HOUR 30 MIN}: amounts, and the microseconds in the unit of each. */
  record Duration(List<Term> amounts, List<Long> units, Span span) implements Term {
    @Override
    public List<Term> children() {
      return amounts;
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.duration(this);
    }
  }

  /** A column, an alias of the select list or a variable. */
  record Reference(@Nullable Name qualifier, Name name, Span span) implements Term {

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.reference(this);
    }
  }

  /** {@code source[index].column}. */
  record Indexed(Name source, Term index, Name column, Span span) implements Term {
    @Override
    public List<Term> children() {
      return List.of(index);
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.indexed(this);
    }
  }

  /** {@code $name}. */
  record Parameter(Name name) implements Term {
    @Override
    public Span span() {
      return name.span();
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.parameter(this);
    }
  }

  /** A {@code ?} of a snapshot query, counted from 0. */
  record Mark(int index, Span span) implements Term {

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.mark(this);
    }
  }

  /**
   * An operator. AND, OR and CONCAT take any number of operands; IN and BETWEEN take the value
   * first.
   */
  record Operation(Symbol symbol, List<Term> operands, Span symbolSpan, Span span) implements Term {
    @Override
    public List<Term> children() {
      return operands;
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.operation(this);
    }
  }

  /**
   * A call of a scalar or aggregate function.
   *
   * @param column what {@code ->} picks of its result
   */
  record Call(
      Name function,
      List<Term> arguments,
      boolean star,
      boolean distinct,
      @Nullable Term filter,
      Span span,
      @Nullable Name column,
      @Nullable Over over)
      implements Term {
    public Call(
        Name function,
        List<Term> arguments,
        boolean star,
        boolean distinct,
        @Nullable Term filter,
        Span span) {
      this(function, arguments, star, distinct, filter, span, null, null);
    }

    public Call picking(Name picked) {
      return new Call(function, arguments, star, distinct, filter, span, picked, over);
    }

    @Override
    public List<Term> children() {
      List<Term> all = new ArrayList<>(arguments);
      if (filter != null) {
        all.add(filter);
      }
      if (over != null) {
        all.addAll(over.terms());
      }
      return all;
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.call(this);
    }
  }

  /** {@code CAST(value AS type)}. */
  record Cast(Term value, Name type, Span span) implements Term {
    @Override
    public List<Term> children() {
      return List.of(value);
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.cast(this);
    }
  }

  /**
   * CASE or IF. With an operand, the conditions are values to compare it with. Its children are in
   * that order.
   */
  record Choice(
      @Nullable Term operand,
      List<Term> conditions,
      List<Term> results,
      @Nullable Term otherwise,
      Span span)
      implements Term {
    @Override
    public List<Term> children() {
      List<Term> all = new ArrayList<>();
      if (operand != null) {
        all.add(operand);
      }
      all.addAll(conditions);
      all.addAll(results);
      if (otherwise != null) {
        all.add(otherwise);
      }
      return all;
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.choice(this);
    }
  }

  /**
   * In a sequence, a row that is {@code back} rows before the first or latest of a variable's run.
   *
   * @param column null for the row's timestamp
   */
  record RunRow(Name variable, boolean first, int back, @Nullable Name column, Span span)
      implements Term {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.runRow(this);
    }
  }

  /**
   * In a sequence, {@code SUM(*Y.c)} and the like. The argument of a count may be a bare variable.
   */
  record RunAggregate(Name function, Term argument, Span span) implements Term {
    @Override
    public List<Term> children() {
      return List.of(argument);
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.runAggregate(this);
    }
  }

  /** A subquery as a value, after EXISTS, or after {@code operand IN}. */
  record Subquery(Query query, Use use, @Nullable Term operand, Span span) implements Term {
    @Override
    public List<Term> children() {
      return operand == null ? List.of() : List.of(operand);
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.subquery(this);
    }
  }
}
