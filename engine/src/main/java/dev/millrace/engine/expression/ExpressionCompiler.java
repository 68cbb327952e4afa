package dev.millrace.engine.expression;

import dev.millrace.engine.database.Databases;
import dev.millrace.model.Limits;
import dev.millrace.model.Row;
import dev.millrace.model.Type;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.expression.Expressions;
import dev.millrace.model.expression.UserFunction;
import dev.millrace.model.function.ScalarPlugIn;
import dev.millrace.model.plugin.PlugIns;
import dev.millrace.state.bytes.ByteWriter;
import dev.millrace.state.bytes.KeyCodec;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Compiles the expressions of one task or one snapshot query. What it makes is for one thread. */
public final class ExpressionCompiler {
  private final Limits limits;
  private final Databases databases;
  private final Budget budget;
  private final Map<String, Routine> routines;
  private final Function<String, @Nullable NestedQuery> subqueries;
  private final Nodes queries;
  private @Nullable Routines sqlRoutines;

  public ExpressionCompiler(List<UserFunction> functions, Limits limits) {
    this(functions, limits, Databases.NONE);
  }

  public ExpressionCompiler(List<UserFunction> functions, Limits limits, Databases databases) {
    this.databases = databases;
    this.limits = limits;
    this.budget = new Budget(limits);
    routines = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    subqueries = name -> null;
    queries = new Nodes(false);
    Nodes bodies = new Nodes(true);
    for (UserFunction function : functions) {
      routines.put(function.name(), new Routine(function, budget, bodies::compile));
    }
  }

  private ExpressionCompiler(
      ExpressionCompiler outer, Function<String, @Nullable NestedQuery> subqueries) {
    databases = outer.databases;
    limits = outer.limits;
    budget = outer.budget;
    routines = outer.routines;
    sqlRoutines = outer.sqlRoutines;
    this.subqueries = subqueries;
    queries = new Nodes(true);
  }

  /** A compiler for the body of an aggregate or table function, with its subqueries by name. */
  public ExpressionCompiler forBody(Function<String, @Nullable NestedQuery> nested) {
    return new ExpressionCompiler(this, nested);
  }

  public Budget budget() {
    return budget;
  }

  /**
   * The program's aggregates and table functions in SQL. They are compiled by this compiler, and so
   * are set once it exists.
   */
  public Routines routines() {
    return Objects.requireNonNull(sqlRoutines, "no routines were set");
  }

  public void setRoutines(Routines ofProgram) {
    sqlRoutines = ofProgram;
  }

  public Databases databases() {
    return databases;
  }

  public Limits limits() {
    return limits;
  }

  /** With no expression, a condition that always holds. */
  public Condition condition(@Nullable Expression condition) {
    return condition == null ? scope -> true : queries.compile(condition);
  }

  public Projection projection(List<Expression> expressions) {
    return new Columns(queries.compile(expressions));
  }

  public KeyMaker key(List<Expression> expressions) {
    return new Columns(queries.compile(expressions));
  }

  /** Turns each kind of expression into its node. */
  private final class Nodes implements Expression.Visitor<Evaluator> {
    private final boolean inFunction;

    Nodes(boolean inFunction) {
      this.inFunction = inFunction;
    }

    Evaluator compile(Expression expression) {
      Evaluator node = expression.accept(this);
      return inFunction ? Routine.metered(node, budget) : node;
    }

    Evaluator[] compile(List<Expression> expressions) {
      Evaluator[] nodes = new Evaluator[expressions.size()];
      for (int i = 0; i < nodes.length; i++) {
        nodes[i] = compile(expressions.get(i));
      }
      return nodes;
    }

    @Override
    public Evaluator constant(Expression.Constant constant) {
      return new Leaves.Constant(constant);
    }

    @Override
    public Evaluator field(Expression.Field field) {
      return new Leaves.Field(field);
    }

    @Override
    public Evaluator slot(Expression.Slot slot) {
      return new Leaves.Slot(slot);
    }

    @Override
    public Evaluator rowTime(Expression.RowTime rowTime) {
      return new Leaves.RowTime(rowTime.source());
    }

    @Override
    public Evaluator call(Expression.Call call) {
      return Calls.compile(call, compile(call.arguments()), limits.recordBytes());
    }

    @Override
    public Evaluator userCall(Expression.UserCall call) {
      NestedQuery subquery = subqueries.apply(call.name());
      if (subquery != null) {
        return new NestedQueryCall(subquery, compile(call.arguments()), call.type());
      }
      Routine routine = routines.get(call.name());
      if (routine != null) {
        return routine.call(compile(call.arguments()));
      }
      List<Type> parameters = Expressions.types(call.arguments());
      return new PlugInCall(
          PlugIns.installed().require(ScalarPlugIn.class, call.name(), parameters, call.type()),
          compile(call.arguments()));
    }

    @Override
    public Evaluator choice(Expression.Choice choice) {
      List<Expression> results = new ArrayList<>(choice.results());
      results.add(choice.otherwise());
      return new Logic.Choice(choice.type(), compile(choice.conditions()), compile(results));
    }
  }

  /** A list of nodes, read as a row or as a key. */
  private static final class Columns implements Projection, KeyMaker {
    private final Evaluator[] nodes;

    Columns(Evaluator[] nodes) {
      this.nodes = nodes;
    }

    @Override
    public Row apply(Scope scope) {
      Row row = new Row(nodes.length);
      row.setTime(scope.trigger().now());
      fill(scope, row, 0);
      return row;
    }

    @Override
    public void fill(Scope scope, Row target, int firstColumn) {
      for (int i = 0; i < nodes.length; i++) {
        // The type test lets the JIT inline the commonest node, whatever others it has seen.
        if (nodes[i] instanceof Leaves.Field field) {
          field.fill(scope, target, firstColumn + i);
        } else {
          nodes[i].fill(scope, target, firstColumn + i);
        }
      }
    }

    @Override
    public boolean write(Scope scope, ByteWriter out) {
      boolean complete = true;
      for (Evaluator node : nodes) {
        if (!(node instanceof Leaves.Field field ? field.evaluate(scope) : node.evaluate(scope))) {
          KeyCodec.writeNull(out);
          complete = false;
        } else if (node.type == Type.STRING) {
          KeyCodec.writeString(node.asText(), out);
        } else if (node.type == Type.FLOAT) {
          KeyCodec.writeDouble(node.asDouble(), out);
        } else if (node.type == Type.BLOB) {
          KeyCodec.writeBlob(node.asBlob(), out);
        } else {
          KeyCodec.writeLong(node.bits, out);
        }
      }
      return complete;
    }
  }
}
