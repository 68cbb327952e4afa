package dev.millrace.planner.esl;

import dev.millrace.model.Column;
import dev.millrace.model.Schema;
import dev.millrace.model.esl.Change;
import dev.millrace.model.esl.LocalTable;
import dev.millrace.model.esl.SqlRoutine;
import dev.millrace.model.esl.SqlRoutine.Kind;
import dev.millrace.model.expression.Expression;
import dev.millrace.parser.ast.Name;
import dev.millrace.parser.ast.Routine;
import dev.millrace.parser.ast.SchemaClause;
import dev.millrace.parser.ast.Statement;
import dev.millrace.planner.bind.DeclaredRoutines.Signature;
import dev.millrace.planner.bind.Globals;
import dev.millrace.planner.bind.Problems;
import dev.millrace.planner.query.BodyNames;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Analyses the tables and blocks of one routine. */
final class RoutineBody {
  static final String INWINDOW = "inwindow";

  private final Routine routine;
  private final Signature signature;
  private final Globals globals;
  private final Problems problems;
  private final boolean windowed;
  private boolean readsWindow;

  RoutineBody(Routine routine, Signature signature, Globals globals) {
    this.routine = routine;
    this.signature = signature;
    this.globals = globals;
    this.problems = globals.problems();
    this.windowed = routine.kind() == Kind.WINDOW_AGGREGATE;
  }

  /** The routine, apart from what follows from the routines that it calls. */
  SqlRoutine analyse(Function<SchemaClause, Schema> schemas) {
    List<LocalTable> tables = tables();
    BodyNames names = new BodyNames(globals, signature, tables, schemas);
    BodyStatements statements = new BodyStatements(names, signature, globals);
    List<Change> setup = new ArrayList<>();
    Map<String, List<Change>> blocks = new HashMap<>();
    List<Expression> entering = new ArrayList<>();
    problems.all(
        () ->
            entering.addAll(
                windowed ? entering(tables.get(SqlRoutine.INWINDOW), names) : List.of()),
        () -> {
          setup.addAll(statements.block(fillings()));
          readsWindow = names.takeWindowUse();
        },
        () ->
            problems.forEach(
                routine.blocks(),
                block -> {
                  add(block, statements, blocks);
                  readsWindow |=
                      names.takeWindowUse()
                          && !block.labels().stream().allMatch(label -> label.is("EXPIRE"));
                }));
    Function<String, List<Change>> labeled = label -> blocks.getOrDefault(label, List.of());
    return new SqlRoutine(
        signature.name(),
        signature.kind(),
        signature.parameters(),
        signature.result(),
        signature.namesColumns(),
        tables,
        entering,
        readsWindow,
        new SqlRoutine.Blocks(
            setup,
            labeled.apply("initialize"),
            labeled.apply("iterate"),
            labeled.apply("expire"),
            labeled.apply("terminate")),
        names.subqueries(),
        names.varies(),
        names.services(),
        "");
  }

  private void add(
      Routine.Block block, BodyStatements statements, Map<String, List<Change>> blocks) {
    for (Name label : block.labels()) {
      if (blocks.put(label.key(), List.of()) != null) {
        throw problems.reject(
            "duplicate-name",
            label.span(),
            routine.name() + " has two " + label + " blocks",
            "put their statements in one");
      }
      if (label.is("EXPIRE") && !windowed) {
        throw problems.reject(
            "misplaced-expire",
            label.span(),
            "only a WINDOW AGGREGATE has an EXPIRE block",
            "write WINDOW AGGREGATE " + routine.name() + ", and call it with OVER");
      }
    }
    List<Change> changes = statements.block(block.actions());
    if (block.labels().isEmpty()) {
      blocks.put("initialize", changes);
    }
    block.labels().forEach(label -> blocks.put(label.key(), changes));
  }

  private List<Routine.Action> fillings() {
    List<Routine.Action> inserts = new ArrayList<>();
    for (Routine.TableDefinition table : routine.tables()) {
      if (table.rows() != null) {
        inserts.add(
            new Routine.Insert(new Statement.Destination(table.name(), List.of()), table.rows()));
      }
    }
    return inserts;
  }

  private List<LocalTable> tables() {
    Set<String> names = new HashSet<>();
    List<LocalTable> tables =
        problems.each(
            routine.tables(),
            table -> {
              if (table.name().is("RETURN")) {
                throw problems.reject(
                    "reserved-name",
                    table.name().span(),
                    "RETURN is where the results go, so no table has that name",
                    "choose another name");
              }
              if (!names.add(table.name().key())) {
                throw problems.duplicate("a table", table.name());
              }
              return table(table);
            });
    if (windowed) {
      LocalTable window =
          tables.stream()
              .filter(table -> table.name().equalsIgnoreCase(INWINDOW))
              .findFirst()
              .orElse(new LocalTable(INWINDOW, signature.parameters(), List.of()));
      tables.remove(window);
      tables.add(SqlRoutine.INWINDOW, window);
    }
    return tables;
  }

  private LocalTable table(Routine.TableDefinition table) {
    Schema schema = RoutineAnalysis.schema(table.columns(), "a column", problems);
    return new LocalTable(
        table.name().text(),
        schema,
        problems.each(
            table.indexes(),
            index ->
                new LocalTable.Index(
                    BodyStatements.columns(index.columns(), schema, table.name().text(), problems),
                    index.ordered())));
  }

  private List<Expression> entering(LocalTable window, BodyNames names) {
    List<Column> columns = window.schema().columns();
    Routine.TableDefinition declared =
        routine.tables().stream()
            .filter(table -> table.name().is(INWINDOW))
            .findFirst()
            .orElse(null);
    int parameters = signature.parameters().size();
    if (declared != null && columns.size() != parameters) {
      throw problems.reject(
          "column-count",
          declared.name().span(),
          "inwindow holds the arguments by position, and %s has %d"
              .formatted(routine.name(), parameters),
          "declare one column for each parameter, or leave inwindow undeclared");
    }
    return problems.each(
        IntStream.range(0, parameters).boxed().toList(),
        i ->
            globals
                .routines()
                .convert(
                    names.parameter(i),
                    (declared == null ? routine.name() : declared.columns().get(i).name()).span(),
                    columns.get(i).type(),
                    "column " + columns.get(i).name() + " of inwindow"));
  }
}
