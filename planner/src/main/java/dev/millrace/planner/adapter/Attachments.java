package dev.millrace.planner.adapter;

import dev.millrace.model.adapter.AdapterType;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.plan.Adapter;
import dev.millrace.model.plan.Adapter.Direction;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.plugin.AdapterTypes;
import dev.millrace.model.query.Results;
import dev.millrace.model.query.Selection;
import dev.millrace.model.query.Source;
import dev.millrace.parser.ast.Name;
import dev.millrace.parser.ast.Property;
import dev.millrace.parser.ast.Sql;
import dev.millrace.parser.ast.Statement;
import dev.millrace.planner.bind.Globals;
import dev.millrace.planner.bind.Problems;
import dev.millrace.planner.declare.Catalog;
import dev.millrace.planner.declare.Relation;
import dev.millrace.planner.query.Queries;
import dev.millrace.planner.query.RowBinder;
import dev.millrace.planner.query.Scope;
import dev.millrace.planner.query.Table;
import dev.millrace.planner.wire.Part;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;

/**
 * The adapters of a project. An output adapter reads a topic of JSON rows, so the planner makes up
 * an output stream for one whose stream has no such topic, and for each EXECUTE STATEMENT.
 */
public final class Attachments {
  private final Queries queries;
  private final Catalog catalog;
  private final Globals globals;
  private final Problems problems;
  private final Map<String, Adapter> adapters = new TreeMap<>();

  public Attachments(Queries queries) {
    this.queries = queries;
    this.catalog = queries.catalog();
    this.globals = catalog.globals();
    this.problems = globals.problems();
  }

  /** By name. */
  public List<Adapter> all() {
    return List.copyOf(adapters.values());
  }

  /** Adds the adapter, and gives the parts that feed it. */
  public List<Part> attach(Statement.Attach statement) {
    Name name = statement.name();
    if (adapters.containsKey(name.key())) {
      throw problems.duplicate("an adapter", name);
    }
    Direction direction = statement.input() ? Direction.INPUT : Direction.OUTPUT;
    AdapterType type = type(statement.type(), direction);
    List<Adapter.Option> options = AdapterOptions.of(statement, type, globals);
    Relation stream = catalog.relation(statement.stream());
    if (statement.input() && stream.kind() != Relation.Kind.INPUT) {
      throw problems.reject(
          "not-input",
          statement.stream().span(),
          "an input adapter feeds an input stream, and " + stream.name() + " is not one",
          "declare it with CREATE INPUT STREAM");
    }
    List<Part> parts = new ArrayList<>();
    boolean copied = !statement.input() && !hasJsonTopic(stream);
    Relation attached = copied ? copy(stream, name, parts) : stream;
    Adapter adapter =
        new Adapter(
            name.text(),
            direction,
            type.name().toLowerCase(Locale.ROOT),
            attached.channel(),
            copied,
            options,
            null);
    adapters.put(name.key(), adapter);
    warnOfLateLoops(adapter, stream, name);
    return parts;
  }

  /** Adds the writer of the statement, and gives the parts of its query. */
  public List<Part> execute(Statement.Execute statement) {
    Sql sql = statement.sql();
    // Without the SQL in the name, a mended statement takes up the rows that the wrong one left.
    String identity = sql.service().text() + " " + statement.queryText();
    if (adapters.containsKey(nameOf(identity))) {
      identity += " " + sql.text();
    }
    while (adapters.containsKey(nameOf(identity))) {
      identity += "+";
    }
    Name name = new Name(nameOf(identity), sql.service().span());
    Relation stream = catalog.declareOutput(name);
    List<Part> parts = new ArrayList<>();
    queries.insert(statement.query(), new Statement.Destination(name, List.of()), parts);
    Table selected = new Table(new Name("", sql.span()), "", stream.schema(), false);
    Scope scope =
        new Scope(
            globals,
            Scope.Kind.CONTINUOUS,
            List.of(selected),
            queries.cells(name.text(), new ArrayList<>()),
            null);
    List<Expression> parameters = new RowBinder(scope, "the SQL", 1).bindAll(sql.marks());
    for (int i = 0; i < parameters.size(); i++) {
      if (parameters.get(i) instanceof Expression.Slot) {
        throw problems.reject(
            "not-selected",
            sql.marks().get(i).span(),
            "the SQL reads the select list and parameters, and this is a variable",
            "add it to the select list");
      }
    }
    adapters.put(
        name.text(),
        new Adapter(
            name.text(),
            Direction.OUTPUT,
            Adapter.DATABASE,
            name.text(),
            true,
            List.of(),
            new Adapter.Statement(
                sql.service().text(), sql.text(), parameters, statement.continues())));
    return parts;
  }

  private static String nameOf(String identity) {
    UUID hash = UUID.nameUUIDFromBytes(identity.getBytes(StandardCharsets.UTF_8));
    return "execute-" + hash.toString().substring(0, 6);
  }

  private AdapterType type(Name name, Direction direction) {
    List<String> names = AdapterTypes.all(direction).stream().map(AdapterType::name).toList();
    return AdapterTypes.find(direction, name.text())
        .orElseThrow(
            () ->
                problems.reject(
                    "unknown-adapter",
                    name.span(),
                    "there is no %s adapter of type %s"
                        .formatted(direction.name().toLowerCase(Locale.ROOT), name),
                    Problems.suggest(name.text(), names, "the types are " + Problems.list(names))));
  }

  private static boolean hasJsonTopic(Relation stream) {
    return stream.kind() == Relation.Kind.OUTPUT
        && !sets(stream, "format")
        && !sets(stream, "tombstonecolumn")
        // Other writers may share a topic that the program names.
        && !sets(stream, "topic");
  }

  private static boolean sets(Relation stream, String property) {
    Statement.CreateStream declaration = stream.streamDeclaration();
    return declaration != null
        && declaration.properties().stream()
            .map(Property::name)
            .anyMatch(name -> name.key().replaceAll("[ _]", "").equals(property));
  }

  private Relation copy(Relation original, Name adapter, List<Part> parts) {
    Name name = new Name("adapter-" + adapter.text(), adapter.span());
    Relation copy = catalog.declareOutput(name);
    copy.setSchema(original.schema());
    String arrivals = queries.windows().arrivals(original, adapter.span(), name.text(), parts);
    List<Expression> columns = new Table(name, "", original.schema(), false).fields(0);
    Operator select =
        new Operator.Select(
            Part.UNNAMED,
            new Source(arrivals, original.name().text(), null),
            List.of(),
            List.of(),
            null,
            List.of(),
            new Results(Selection.of(columns), null, copy.channel()));
    parts.add(Part.madeUp(select, name.text(), adapter.span()));
    return copy;
  }

  private void warnOfLateLoops(Adapter adapter, Relation stream, Name name) {
    if (!adapter.option("LOOP COUNT").orElse("1").equals("1")
        && !adapter.option("USE CURRENT TIMESTAMP").orElse("").equals("true")
        && sets(stream, "timestampcolumn")) {
      problems.warn(
          "late-loop",
          name.span(),
          "after the first pass, the rows of this file will be late",
          "add USE CURRENT TIMESTAMP = TRUE");
    }
  }
}
