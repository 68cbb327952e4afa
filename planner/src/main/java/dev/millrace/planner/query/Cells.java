package dev.millrace.planner.query;

import dev.millrace.model.expression.Expression;
import dev.millrace.parser.ast.Term;
import dev.millrace.planner.bind.Declared;
import dev.millrace.planner.declare.Variable;

/** The variables and scalar subqueries that the expressions of one operator read. */
public interface Cells {
  /** Those that can be read. */
  Declared<Variable> variables();

  Expression variable(Variable variable);

  /** The holder is passed on only to explain a reference to its columns. */
  Expression subquery(Term.Subquery subquery, Scope holder);
}
