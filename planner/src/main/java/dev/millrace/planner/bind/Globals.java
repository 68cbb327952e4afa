package dev.millrace.planner.bind;

import dev.millrace.model.Schema;
import dev.millrace.model.Type;
import dev.millrace.model.expression.Builtin;
import dev.millrace.model.expression.Expression;
import dev.millrace.parser.TextLimits;
import dev.millrace.parser.ast.Name;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What any expression of a program may use: its parameters, its functions, a snapshot's marks. */
public final class Globals {
  /** How a CREATE FUNCTION is called. */
  public record Signature(String name, List<Type> parameters, Type returns) {}

  private final Problems problems;
  private final Growth growth;
  private final Declared<Expression> parameters;
  private final Declared<Signature> functions;
  private final DeclaredRoutines routines;
  private final Set<String> varying = new HashSet<>();
  private final IdentityHashMap<Schema, Map<String, Integer>> columnIndexes =
      new IdentityHashMap<>();
  private final List<Expression> marks;

  public Globals(Problems problems, TextLimits limits, List<Expression> marks) {
    this.problems = problems;
    this.growth = new Growth(problems, limits);
    this.parameters = new Declared<>();
    this.functions = new Declared<>();
    this.routines = new DeclaredRoutines(problems);
    this.marks = marks;
  }

  public Problems problems() {
    return problems;
  }

  public Growth growth() {
    return growth;
  }

  public Declared<Expression> parameters() {
    return parameters;
  }

  public Declared<Signature> functions() {
    return functions;
  }

  public DeclaredRoutines routines() {
    return routines;
  }

  /** As {@link Schema#indexOf}, but a wide schema is not searched again for each name. */
  public int indexOf(Schema schema, String column) {
    return columnIndexes
        .computeIfAbsent(schema, Globals::indexesOf)
        .getOrDefault(Name.key(column), -1);
  }

  private static Map<String, Integer> indexesOf(Schema schema) {
    Map<String, Integer> indexes = new HashMap<>();
    for (int column = 0; column < schema.size(); column++) {
      indexes.putIfAbsent(Name.key(schema.column(column).name()), column);
    }
    return indexes;
  }

  List<Expression> marks() {
    return marks;
  }

  /** Notes that a function's result does not depend on its arguments alone. */
  public void markVarying(String function) {
    varying.add(function);
  }

  /** Whether this very node is NOW, RANDOM or a call of a function that uses them. */
  public boolean varies(Expression node) {
    return (node instanceof Expression.Call call
            && (call.function() == Builtin.NOW || call.function() == Builtin.RANDOM))
        || (node instanceof Expression.UserCall user && varying.contains(user.name()));
  }
}
