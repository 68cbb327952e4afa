package dev.millrace.planner.declare;

import dev.millrace.model.Column;
import dev.millrace.model.Type;
import dev.millrace.model.plan.Origin;
import dev.millrace.model.plan.RecordFormat;
import dev.millrace.model.text.JsonPath;
import dev.millrace.model.text.XmlPaths;
import dev.millrace.parser.ast.ColumnDefinition;
import dev.millrace.parser.ast.ColumnDefinition.OriginClause;
import dev.millrace.planner.bind.Problems;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;

/** The PATH and FROM clauses of a project's columns. They count only in an input stream. */
final class Origins {
  private final Problems problems;

  /** A schema hands its very columns to whatever names or inherits it. */
  private final IdentityHashMap<Column, OriginClause> clauses = new IdentityHashMap<>();

  Origins(Problems problems) {
    this.problems = problems;
  }

  /** Remembers a column's origin, and gives the column back. */
  Column note(Column column, ColumnDefinition definition) {
    if (definition.origin() != null) {
      clauses.put(column, definition.origin());
    }
    return column;
  }

  /** Reports the origins in the column list of what is no input stream. */
  void refuse(Relation relation, List<ColumnDefinition> columns) {
    for (ColumnDefinition column : columns) {
      if (column.origin() != null) {
        problems.report(
            "misplaced-origin",
            column.origin().span(),
            "only the columns of an input stream come from records, and %s is none"
                .formatted(relation.name()),
            "remove this, or write CREATE INPUT STREAM");
      }
    }
  }

  /** One for each column of an input stream, or none if no column has a clause. */
  List<Origin> of(Relation input, RecordFormat format) {
    List<Origin> origins = new ArrayList<>();
    for (Column column : input.schema().columns()) {
      OriginClause clause = clauses.get(column);
      if (clause != null) {
        problems.attempt(() -> check(column, clause, format));
      }
      origins.add(clause == null ? Origin.BY_NAME : clause.origin());
    }
    return origins.stream().allMatch(Origin.BY_NAME::equals) ? List.of() : origins;
  }

  private void check(Column column, OriginClause clause, RecordFormat format) {
    Origin.Part part = clause.origin().part();
    String path = clause.origin().path();
    if (part == Origin.Part.TIMESTAMP || part == Origin.Part.TOMBSTONE) {
      Type type = part == Origin.Part.TIMESTAMP ? Type.TIMESTAMP : Type.BOOLEAN;
      if (column.type() != type) {
        problems.report(
            "type-mismatch",
            clause.span(),
            "FROM %s gives a %s, but %s is of type %s"
                .formatted(part, type, column.name(), column.type()),
            "declare the column as " + type);
      }
    } else if (path != null && part == Origin.Part.VALUE && format == RecordFormat.XML) {
      problems.parsed(clause.span(), () -> XmlPaths.parse(path));
    } else if (path != null
        && (part == Origin.Part.KEY || (part == Origin.Part.VALUE && format != RecordFormat.CSV))) {
      problems.parsed(clause.span(), () -> JsonPath.parse(path));
    }
  }
}
