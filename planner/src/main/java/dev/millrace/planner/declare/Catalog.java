package dev.millrace.planner.declare;

import dev.millrace.model.Column;
import dev.millrace.model.ErrorStream;
import dev.millrace.model.Schema;
import dev.millrace.model.Type;
import dev.millrace.model.esl.SqlRoutine;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.expression.UserFunction;
import dev.millrace.model.query.Cell;
import dev.millrace.parser.ast.Name;
import dev.millrace.parser.ast.Routine;
import dev.millrace.parser.ast.SchemaClause;
import dev.millrace.parser.ast.Statement;
import dev.millrace.planner.bind.Binder;
import dev.millrace.planner.bind.Declared;
import dev.millrace.planner.bind.Globals;
import dev.millrace.planner.bind.Problems;
import dev.millrace.planner.bind.Rejected;
import dev.millrace.planner.bind.Types;
import dev.millrace.planner.load.ProjectFiles;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Everything that a project declares or feeds, by name. Declarations may come in any order. */
public final class Catalog {
  /** Analyses the aggregates and table functions in SQL, whose bodies are queries. */
  public interface Routines {
    List<SqlRoutine> analyse(
        List<Routine> written,
        List<UserFunction> functions,
        Globals globals,
        Function<SchemaClause, Schema> schemas);
  }

  private final ProjectFiles files;
  private final Globals globals;
  private final Problems problems;
  private final Map<String, Relation> relations = new LinkedHashMap<>();
  private final Declared<Variable> variables = new Declared<>();
  private final List<UserFunction> functions;
  private final List<SqlRoutine> routines;
  private final Schemas schemas;

  /**
   * Analyses the declarations.
   *
   * @param fed the destinations of all statements, in text order
   */
  public Catalog(
      String project,
      ProjectFiles files,
      Map<String, String> parameters,
      List<Name> fed,
      Globals globals,
      Routines bodies) {
    this.files = files;
    this.globals = globals;
    this.problems = globals.problems();
    UserFunctions declared = new UserFunctions(globals, statements(Statement.CreateFunction.class));
    Parameters.define(
        statements(Statement.CreateParameter.class), parameters, files.start(), globals);
    this.functions = declared.analyse();
    this.schemas = new Schemas(files, globals, statements(Statement.CreateSchema.class));
    this.routines =
        bodies.analyse(
            statements(Statement.CreateRoutine.class).stream()
                .map(Statement.CreateRoutine::routine)
                .toList(),
            functions,
            globals,
            schemas::of);
    statements(Statement.CreateVariable.class)
        .forEach(variable -> problems.attempt(() -> declareVariable(variable)));
    Set<String> fedKeys = fed.stream().map(Name::key).collect(Collectors.toSet());
    for (Statement statement : files.statements()) {
      if (statement instanceof Statement.CreateStream stream) {
        declare(new Relation(stream.name(), kindOf(stream, fedKeys), stream), stream.schema());
      } else if (statement instanceof Statement.CreateWindow window) {
        declare(new Relation(window.name(), Relation.Kind.WINDOW, window), window.schema());
      }
    }
    for (Name destination : fed) {
      if (!relations.containsKey(destination.key())) {
        declare(new Relation(destination, Relation.Kind.OUTPUT, null), null);
      }
    }
    for (Relation relation : relations.values()) {
      if (!problems.attempt(() -> linkMirror(relation, project))) {
        relation.markBroken();
      }
    }
    relations.values().forEach(relation -> checkSchemaWillCome(relation, fedKeys));
  }

  Origins origins() {
    return schemas.origins();
  }

  public Globals globals() {
    return globals;
  }

  /** Those that are declared in text order, then those that are only fed. */
  public Collection<Relation> relations() {
    return relations.values();
  }

  public Declared<Variable> variables() {
    return variables;
  }

  public List<UserFunction> functions() {
    return functions;
  }

  public List<SqlRoutine> routines() {
    return routines;
  }

  public Optional<Relation> find(Name name) {
    return Optional.ofNullable(relations.get(name.key()));
  }

  /** The stream or window that a statement names. */
  public Relation relation(Name name) {
    return find(name).orElseThrow(() -> unknown(name));
  }

  /** The stream or window that a statement changes. */
  public Relation writable(Name name) {
    Relation relation = relation(name);
    if (relation.kind() == Relation.Kind.INPUT) {
      throw problems.reject(
          "writes-input",
          name.span(),
          name + " is an input stream, so only its topic feeds it",
          "insert into another stream, and merge the two with UNION");
    }
    if (relation.isMirror() || relation.isForeignMirror()) {
      throw problems.reject(
          "writes-mirror",
          name.span(),
          name + " is a mirror, so it cannot be written",
          "write to its master, " + relation.channel());
    }
    return relation;
  }

  /** Adds an output stream that the planner has made up. */
  public Relation declareOutput(Name name) {
    Relation relation = new Relation(name, Relation.Kind.OUTPUT, null);
    if (relations.putIfAbsent(name.key(), relation) != null) {
      throw problems.duplicate("a stream or window", name);
    }
    return relation;
  }

  public Schema schema(SchemaClause clause) {
    return schemas.of(clause);
  }

  private Rejected unknown(Name name) {
    if (name.is(ErrorStream.NAME)) {
      reportErrorStream(name);
      return new Rejected();
    }
    if (files.isLostDestination(name)) {
      return new Rejected();
    }
    return problems.reject(
        "unknown-stream",
        name.span(),
        "there is no stream or window " + name,
        Problems.suggest(
            name.text(),
            relations.values().stream().map(relation -> relation.name().text()).toList(),
            "declare it, as in CREATE INPUT STREAM " + name + " SCHEMA (column type, ...)"));
  }

  private void reportErrorStream(Name name) {
    problems.report(
        "reserved-name",
        name.span(),
        "ERRORS is the project's error stream, which its statements cannot declare, read or write",
        "choose another name; read its topic with `millrace consume`, or as an input stream of another project");
  }

  private <T extends Statement> List<T> statements(Class<T> kind) {
    return files.statements().stream().filter(kind::isInstance).map(kind::cast).toList();
  }

  private void declareVariable(Statement.CreateVariable declaration) {
    String name = declaration.name().text();
    if (!variables.reserve(name)) {
      throw problems.duplicate("a variable", declaration.name());
    }
    Type type = Types.of(declaration.type(), problems);
    Expression initial =
        declaration.value() == null
            ? Expression.Constant.nullOf(type)
            : new Binder(globals, "the first value of a variable")
                .assigned(declaration.value(), type, "variable " + name);
    variables.define(
        name, new Variable(new Column(name, type), new Cell("$" + name + "-variable", initial)));
  }

  private Relation.Kind kindOf(Statement.CreateStream stream, Set<String> fed) {
    SchemaClause schema = stream.schema();
    return switch (stream.kind()) {
      case INPUT -> Relation.Kind.INPUT;
      case OUTPUT -> Relation.Kind.OUTPUT;
      case LOCAL -> Relation.Kind.LOCAL;
      case UNSTATED -> {
        if (stream.topic() != null || stream.timeColumn() != null) {
          yield Relation.Kind.INPUT;
        }
        if (schema == null || stream.query() != null) {
          yield Relation.Kind.OUTPUT;
        }
        yield schema.keyword() || isFed(stream.name(), fed)
            ? Relation.Kind.LOCAL
            : Relation.Kind.INPUT;
      }
    };
  }

  private boolean isFed(Name name, Set<String> fed) {
    return fed.contains(name.key()) || files.isLostDestination(name);
  }

  private void declare(Relation relation, @Nullable SchemaClause schema) {
    Name name = relation.name();
    if (name.is(ErrorStream.NAME)) {
      reportErrorStream(name);
    } else if (relations.putIfAbsent(name.key(), relation) != null) {
      problems.reportDuplicate("a stream or window", name);
    } else if (name.text().startsWith("$")) {
      problems.report(
          "reserved-name",
          name.span(),
          "the name of a stream or window cannot begin with $",
          "choose another name");
    }
    if (schema != null && relation.kind() != Relation.Kind.INPUT) {
      origins().refuse(relation, schema.columns());
    }
    if (schema != null && !problems.attempt(() -> relation.setSchema(schemas.of(schema)))) {
      relation.markBroken();
    }
  }

  private void linkMirror(Relation mirror, String project) {
    Statement.CreateWindow declaration = mirror.windowDeclaration();
    Name name = declaration == null ? null : declaration.mirrored();
    if (declaration == null || name == null) {
      return;
    }
    Name owner = declaration.mirroredProject();
    if (owner != null && !owner.text().equals(project)) {
      if (declaration.schema() == null) {
        throw problems.reject(
            "missing-schema",
            mirror.name().span(),
            mirror.name() + " mirrors a window of another project, so it must declare its schema",
            "add SCHEMA (column type, ...), with the columns of its master");
      }
      mirror.mirrorAnotherProject();
      return;
    }
    Relation master = relation(name);
    Statement.CreateWindow original = master.windowDeclaration();
    if (original == null || !original.isMaster() || original.mirrored() != null) {
      throw problems.reject(
          "not-master",
          name.span(),
          name + " is not a MASTER window with a KEEP of its own",
          "declare it with CREATE MASTER WINDOW ... KEEP ...");
    }
    if (declaration.schema() != null
        && (master.awaitsSchema() || !sameColumns(mirror.schema(), master.schema()))) {
      throw problems.reject(
          "mirror-schema",
          mirror.name().span(),
          "the schema of "
              + mirror.name()
              + " is not the one that its master "
              + name
              + " declares",
          "give both the same schema, or leave the mirror's out");
    }
    mirror.mirror(master);
  }

  private static boolean sameColumns(Schema one, Schema other) {
    return one.types().equals(other.types())
        && IntStream.range(0, one.size())
            .allMatch(i -> one.column(i).name().equalsIgnoreCase(other.column(i).name()));
  }

  private void checkSchemaWillCome(Relation relation, Set<String> fed) {
    Name name = relation.name();
    if (!relation.awaitsSchema()
        || relation.isMirror()
        || (fed.contains(name.key()) && relation.kind() != Relation.Kind.INPUT)) {
      return;
    }
    relation.markBroken();
    if (relation.kind() == Relation.Kind.INPUT) {
      problems.report(
          "missing-schema",
          name.span(),
          "input stream " + name + " has no schema",
          "add SCHEMA (column type, ...); `millrace infer` writes one from a sample");
    } else if (!files.isLostDestination(name)) {
      problems.report(
          "missing-schema",
          name.span(),
          name + " has no schema, and no query feeds it to give it one",
          "add SCHEMA (column type, ...), or INSERT INTO " + name + " SELECT ...");
    }
  }
}
