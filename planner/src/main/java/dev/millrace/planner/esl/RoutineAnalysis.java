package dev.millrace.planner.esl;

import dev.millrace.model.Column;
import dev.millrace.model.Schema;
import dev.millrace.model.esl.SqlRoutine;
import dev.millrace.model.esl.SqlRoutine.Kind;
import dev.millrace.model.expression.UserFunction;
import dev.millrace.parser.ast.ColumnDefinition;
import dev.millrace.parser.ast.Name;
import dev.millrace.parser.ast.Routine;
import dev.millrace.parser.ast.SchemaClause;
import dev.millrace.planner.bind.DeclaredRoutines;
import dev.millrace.planner.bind.DeclaredRoutines.Signature;
import dev.millrace.planner.bind.Globals;
import dev.millrace.planner.bind.Problems;
import dev.millrace.planner.bind.Types;
import dev.millrace.planner.format.Fingerprints;
import dev.millrace.planner.load.Libraries;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/**
 * Declares the routines of a project, which may call each other, and then analyses their bodies.
 */
public final class RoutineAnalysis {
  private static final int VERSION_BYTES = 8;

  private record Analysed(SqlRoutine routine, String digest, Set<Signature> callees) {}

  private final Globals globals;
  private final Problems problems;
  private final Fingerprints fingerprints;
  private final Function<SchemaClause, Schema> schemas;
  private final DeclaredRoutines declared;
  private final Map<Signature, Analysed> analysed = new LinkedHashMap<>();

  private RoutineAnalysis(
      Globals globals, Function<SchemaClause, Schema> schemas, Fingerprints fingerprints) {
    this.fingerprints = fingerprints;
    this.schemas = schemas;
    this.globals = globals;
    this.problems = globals.problems();
    this.declared = globals.routines();
  }

  /** The routines that have no error. Parameters and scalar functions must be declared by now. */
  public static List<SqlRoutine> of(
      List<Routine> written,
      List<UserFunction> functions,
      Globals globals,
      Function<SchemaClause, Schema> schemas) {
    RoutineAnalysis analysis = new RoutineAnalysis(globals, schemas, new Fingerprints(functions));
    List<Routine> wellDeclared =
        written.stream()
            .filter(each -> analysis.problems.attempt(() -> analysis.declare(each)))
            .toList();
    wellDeclared.forEach(each -> analysis.problems.attempt(() -> analysis.analyse(each)));
    List<SqlRoutine> routines = analysis.analysed.keySet().stream().map(analysis::seal).toList();
    routines.forEach(
        routine ->
            analysis.declared.of(routine.kind()).define(routine.name(), Signature.of(routine)));
    return routines;
  }

  private void declare(Routine routine) {
    String name = routine.name().text();
    boolean isFunction = routine.kind() == Kind.TABLE_FUNCTION;
    boolean taken =
        globals.functions().has(name)
            || (isFunction
                ? declared.isAggregate(name)
                : declared.of(Kind.TABLE_FUNCTION).has(name));
    if (taken || !declared.of(routine.kind()).reserve(name)) {
      throw problems.duplicate("a function or aggregate", routine.name());
    }
    Name type = routine.type();
    Schema result =
        type == null
            ? schema(routine.columns(), "a column", problems)
            : Schema.of(new Column(name, Types.of(type, problems)));
    boolean blocking =
        routine.blocks().stream()
            .filter(block -> block.labels().stream().anyMatch(label -> label.is("TERMINATE")))
            .flatMap(block -> block.actions().stream())
            .anyMatch(
                action ->
                    action instanceof Routine.Insert insert
                        && insert.destination().name().is("RETURN"));
    Schema parameters = schema(routine.parameters(), "a parameter", problems);
    declared
        .of(routine.kind())
        .define(
            name,
            new Signature(name, routine.kind(), parameters, result, type == null, blocking, ""));
  }

  /** Columns or parameters, whose names must differ. */
  static Schema schema(List<ColumnDefinition> columns, String what, Problems problems) {
    Set<String> names = new HashSet<>();
    return new Schema(
        problems.each(
            columns,
            column -> {
              if (!names.add(column.name().key())) {
                throw problems.duplicate(what, column.name());
              }
              return new Column(column.name().text(), Types.of(column.type(), problems));
            }));
  }

  private void analyse(Routine routine) {
    Signature signature = declared.of(routine.kind()).get(routine.name().text());
    Set<Signature> callees = new LinkedHashSet<>();
    // A library means the same in every program, whatever that program hides.
    boolean shipped = Libraries.isLibrary(routine.name().span().file());
    SqlRoutine body =
        declared.inBody(
            name -> shipped || routine.name().is(name),
            callees::add,
            () -> new RoutineBody(routine, signature, globals).analyse(schemas));
    analysed.put(signature, new Analysed(body, digest(fingerprints.of(body)), callees));
  }

  /** Adds to a routine what follows from all that it calls. */
  private SqlRoutine seal(Signature signature) {
    List<Signature> reached = new ArrayList<>(List.of(signature));
    Set<Signature> seen = new HashSet<>(reached);
    List<SqlRoutine> routines = new ArrayList<>();
    StringBuilder digests = new StringBuilder();
    for (int i = 0; i < reached.size(); i++) {
      Analysed next = analysed.get(reached.get(i));
      if (next != null) {
        routines.add(next.routine());
        digests.append(next.digest());
        next.callees().stream().filter(seen::add).forEach(reached::add);
      }
    }
    return routines
        .get(0)
        .with(
            routines.stream().anyMatch(SqlRoutine::varies),
            routines.stream().flatMap(each -> each.services().stream()).distinct().toList(),
            digest(digests.toString()));
  }

  private static String digest(String content) {
    return Fingerprints.digest(content, VERSION_BYTES);
  }
}
