package dev.millrace.planner.statement;

import dev.millrace.model.Schema;
import dev.millrace.model.diagnostic.Span;
import dev.millrace.model.plan.Input;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.plan.Program;
import dev.millrace.model.query.Source;
import dev.millrace.parser.TextLimits;
import dev.millrace.parser.ast.Name;
import dev.millrace.parser.ast.Statement;
import dev.millrace.planner.adapter.Attachments;
import dev.millrace.planner.bind.Dependencies;
import dev.millrace.planner.bind.Globals;
import dev.millrace.planner.bind.Problems;
import dev.millrace.planner.declare.Catalog;
import dev.millrace.planner.declare.Inputs;
import dev.millrace.planner.declare.Relation;
import dev.millrace.planner.declare.Settings;
import dev.millrace.planner.declare.Target;
import dev.millrace.planner.declare.Topics;
import dev.millrace.planner.esl.RoutineAnalysis;
import dev.millrace.planner.load.ProjectFiles;
import dev.millrace.planner.load.ProjectText;
import dev.millrace.planner.query.NamedWindows;
import dev.millrace.planner.query.Queries;
import dev.millrace.planner.wire.Circuit;
import dev.millrace.planner.wire.Part;
import dev.millrace.planner.wire.Wiring;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** Analyses a whole project, from its parsed statements to its program. */
public final class ProjectAnalysis {
  /** A statement, and what analysis finds out about it. */
  private static final class Entry {
    final Statement statement;
    final Uses uses;
    String editChannel = "";
    List<Part> parts = List.of();

    Entry(Statement statement) {
      this.statement = statement;
      this.uses = Uses.of(statement);
    }
  }

  private final ProjectText text;
  private final Problems problems;
  private final List<Entry> entries;
  private final Catalog catalog;
  private final Circuit circuit = new Circuit();
  private final Queries queries;
  private final Attachments attachments;

  /** For each stream or window that declares no schema, the first statement that feeds it. */
  private final Map<Relation, Entry> schemaGivers = new HashMap<>();

  public ProjectAnalysis(ProjectText text, TextLimits limits, Problems problems) {
    this.text = text;
    this.problems = problems;
    ProjectFiles files = new ProjectFiles(text.main(), text.files(), limits, problems);
    this.entries = files.statements().stream().map(Entry::new).toList();
    List<Name> fed = entries.stream().flatMap(entry -> entry.uses.feeds().stream()).toList();
    this.catalog =
        new Catalog(
            text.name(),
            files,
            text.parameters(),
            fed,
            new Globals(problems, limits, List.of()),
            RoutineAnalysis::of);
    this.queries = new Queries(catalog, circuit, new NamedWindows(catalog, circuit));
    this.attachments = new Attachments(queries);
    if (entries.isEmpty()) {
      problems.refuseIfWrong();
      problems.report(
          "empty-program",
          files.start(),
          "the program has no statements",
          "begin with CREATE INPUT STREAM name SCHEMA (column type, ...);");
    }
  }

  /** Throws {@link RefusedException} if there are errors. */
  public Program program(Target target) {
    entries.forEach(this::prepare);
    List<ForeignMirror> mirrors =
        catalog.relations().stream()
            .filter(Relation::isForeignMirror)
            .map(window -> new ForeignMirror(window, queries))
            .toList();
    ForeignMirror.checkDistinct(mirrors, problems);
    Dependencies.order(entries, this::needs, this::reportLoop).forEach(this::lower);
    Topics topics = new Topics(text.name(), target, catalog.globals());
    List<Input> inputs = new ArrayList<>(Inputs.of(catalog, topics, target));
    List<Topics.Published> outputs = new ArrayList<>();
    for (Relation relation : catalog.relations()) {
      if (relation.kind() == Relation.Kind.OUTPUT) {
        outputs.add(topics.output(relation));
      } else if (relation.kind() == Relation.Kind.LOCAL) {
        Settings.check(relation, catalog.globals());
      }
    }
    problems.refuseIfWrong();
    warnOfUnfed();
    List<Part> parts = new ArrayList<>();
    inputs.forEach(input -> addInput(input, parts));
    entries.forEach(entry -> parts.addAll(entry.parts));
    HeldAbsences.warn(inputs, parts, problems);
    if (target != Target.CLUSTER) {
      // Only a redeploy reads the rows of a window that is not PUBLIC.
      parts.removeIf(part -> part.operator() instanceof Operator.Publish rows && !rows.isPublic());
    }
    catalog.relations().forEach(relation -> circuit.add(relation.channel(), relation.schema()));
    catalog
        .variables()
        .all()
        .forEach(variable -> circuit.add(variable.cell().channel(), Schema.of(variable.column())));
    mirrors.forEach(mirror -> inputs.add(mirror.lower(inputs.get(0).timing(), parts)));
    for (Relation window : catalog.relations()) {
      Statement.CreateWindow declaration = window.windowDeclaration();
      if (target == Target.CLUSTER && declaration != null && declaration.isMaster()) {
        parts.addAll(MasterFeed.of(window, text.name(), queries));
      }
    }
    return new Wiring(circuit, inputs, parts, problems)
        .program(
            text.name(),
            outputs,
            catalog.functions(),
            topics.errorTopic(),
            attachments.all(),
            catalog.routines());
  }

  private void prepare(Entry entry) {
    relations(entry.uses.feeds())
        .filter(Relation::awaitsSchema)
        .forEach(relation -> schemaGivers.putIfAbsent(relation, entry));
    if (entry.statement instanceof Statement.Delete delete) {
      reserveEdit(entry, delete.window(), false);
    } else if (entry.statement instanceof Statement.Update update) {
      reserveEdit(entry, update.window(), true);
    }
  }

  private void reserveEdit(Entry entry, Statement.Aliased window, boolean updates) {
    catalog
        .find(window.name())
        .ifPresent(
            relation -> entry.editChannel = queries.windows().reserveEdit(relation, updates));
  }

  private Stream<Relation> relations(List<Name> names) {
    return names.stream().flatMap(name -> catalog.find(name).stream()).map(Relation::origin);
  }

  private List<Entry> needs(Entry entry) {
    Stream<Entry> ofSources = relations(entry.uses.reads()).map(schemaGivers::get);
    Stream<Entry> ofDestinations =
        relations(entry.uses.feeds()).map(schemaGivers::get).filter(giver -> !entry.equals(giver));
    return Stream.concat(ofSources, ofDestinations).filter(Objects::nonNull).distinct().toList();
  }

  private void reportLoop(List<Entry> loop) {
    List<Name> names =
        new ArrayList<>(
            loop.stream()
                .map(
                    entry ->
                        relations(entry.uses.feeds())
                            .filter(relation -> entry.equals(schemaGivers.get(relation)))
                            .findFirst()
                            .orElseThrow()
                            .name())
                .toList());
    Collections.reverse(names);
    Name blamed = names.get(names.size() - 1);
    problems.report(
        "loop-without-schema",
        blamed.span(),
        "%s is in a loop (%s), so it must declare its schema"
            .formatted(blamed, Dependencies.describe(names.stream().map(Name::text).toList())),
        "declare it with SCHEMA (column type, ...); a loop is allowed only through a read that triggers nothing, such as the window of a stream-window join");
  }

  private void lower(Entry entry) {
    if (!problems.attempt(
        () ->
            entry.parts =
                entry.statement.accept(new Lowering(queries, attachments, entry.editChannel)))) {
      relations(entry.uses.feeds()).filter(Relation::awaitsSchema).forEach(Relation::markBroken);
    }
  }

  private void addInput(Input input, List<Part> parts) {
    circuit.add(input.channel(), input.schema());
    if (input.timing().stamp() == Input.Stamp.NONE) {
      Span span =
          catalog.relations().stream()
              .map(Relation::name)
              .filter(name -> name.is(input.name()))
              .findFirst()
              .orElseThrow()
              .span();
      parts.add(
          Part.madeUp(
              new Operator.Backlog(
                  Part.UNNAMED, new Source(input.channel(), input.name(), null), input.name()),
              input.name() + "-backlog",
              span));
    }
  }

  private void warnOfUnfed() {
    Set<Relation> fed = new HashSet<>();
    for (Entry entry : entries) {
      relations(
              entry.statement instanceof Statement.Update update
                  ? List.of(update.window().name())
                  : entry.uses.feeds())
          .forEach(fed::add);
    }
    for (Relation relation : catalog.relations()) {
      if (relation.kind() != Relation.Kind.INPUT
          && !relation.isMirror()
          && !relation.isForeignMirror()
          && relation.isDeclared()
          && !fed.contains(relation)) {
        problems.warn(
            "never-fed",
            relation.name().span(),
            "nothing feeds " + relation.name() + ", so it stays empty",
            "add INSERT INTO "
                + relation.name()
                + " SELECT ..., or read a topic with CREATE INPUT STREAM");
      }
    }
  }
}
