package dev.millrace.planner.declare;

import dev.millrace.model.Column;
import dev.millrace.model.Schema;
import dev.millrace.parser.ast.ColumnDefinition;
import dev.millrace.parser.ast.Name;
import dev.millrace.parser.ast.SchemaClause;
import dev.millrace.parser.ast.Statement;
import dev.millrace.planner.bind.Declared;
import dev.millrace.planner.bind.Dependencies;
import dev.millrace.planner.bind.Globals;
import dev.millrace.planner.bind.Growth;
import dev.millrace.planner.bind.Problems;
import dev.millrace.planner.bind.Types;
import dev.millrace.planner.load.ProjectFiles;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** The named schemas of a project, and the schemas that declarations spell out or refer to. */
final class Schemas {
  private final ProjectFiles files;
  private final Problems problems;
  private final Growth growth;
  private final Origins origins;
  private final Declared<Schema> named = new Declared<>();

  Schemas(ProjectFiles files, Globals globals, List<Statement.CreateSchema> declarations) {
    this.files = files;
    this.problems = globals.problems();
    this.growth = globals.growth();
    this.origins = new Origins(problems);
    Map<String, Statement.CreateSchema> byKey = new LinkedHashMap<>();
    for (Statement.CreateSchema declaration : declarations) {
      if (named.reserve(declaration.name().text())) {
        byKey.put(declaration.name().key(), declaration);
      } else {
        problems.reportDuplicate("a schema", declaration.name());
      }
    }
    for (Statement.CreateSchema declaration :
        Dependencies.order(
            byKey.values(),
            schema ->
                schema.parents().stream()
                    .map(parent -> byKey.get(parent.key()))
                    .filter(Objects::nonNull)
                    .toList(),
            this::reportLoop)) {
      problems.attempt(
          () ->
              named.define(
                  declaration.name().text(), build(declaration.parents(), declaration.columns())));
    }
  }

  Schema of(SchemaClause clause) {
    Name file = clause.file();
    if (file == null) {
      return clause.named() != null ? named(clause.named()) : build(List.of(), clause.columns());
    }
    Statement.CreateSchema schema = files.schemaIn(file);
    growth.imply(schema.columns().size(), file.span());
    return build(schema.parents(), schema.columns());
  }

  Origins origins() {
    return origins;
  }

  private Schema named(Name name) {
    if (!named.has(name.text())) {
      throw problems.reject(
          "unknown-schema",
          name.span(),
          "there is no schema " + name,
          Problems.suggest(
              name.text(),
              named.names(),
              "declare it with CREATE SCHEMA " + name + " (column type, ...)"));
    }
    Schema schema = named.get(name.text());
    growth.imply(schema.size(), name.span());
    return schema;
  }

  private Schema build(List<Name> parents, List<ColumnDefinition> own) {
    Set<String> keys = new HashSet<>();
    List<Column> columns = new ArrayList<>();
    for (Name parent : parents) {
      for (Column column : named(parent).columns()) {
        if (!keys.add(Name.key(column.name()))) {
          throw problems.duplicate("a column", new Name(column.name(), parent.span()));
        }
        columns.add(column);
      }
    }
    columns.addAll(
        problems.each(
            own,
            column -> {
              if (!keys.add(column.name().key())) {
                throw problems.duplicate("a column", column.name());
              }
              return origins.note(
                  new Column(column.name().text(), Types.of(column.type(), problems)), column);
            }));
    return new Schema(columns);
  }

  private void reportLoop(List<Statement.CreateSchema> loop) {
    problems.report(
        "loop",
        loop.get(0).name().span(),
        "a schema inherits from itself: "
            + Dependencies.describe(loop.stream().map(schema -> schema.name().text()).toList()),
        "remove one of these INHERITS");
  }
}
