package dev.millrace.planner.statement;

import dev.millrace.model.Schema;
import dev.millrace.model.diagnostic.Span;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.plan.Mirroring;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.query.Source;
import dev.millrace.planner.declare.Relation;
import dev.millrace.planner.declare.Topics;
import dev.millrace.planner.query.Queries;
import dev.millrace.planner.query.Table;
import dev.millrace.planner.wire.Part;
import java.util.List;

/**
 * Has a MASTER window publish its changes, for mirrors in other projects. See {@link Mirroring}.
 */
final class MasterFeed {
  private MasterFeed() {}

  static List<Part> of(Relation window, String project, Queries queries) {
    Span span = window.name().span();
    Schema schema = window.schema();
    String stream = Mirroring.streamOf(window.name().text());
    queries.circuit().add(stream, Mirroring.ofChanges(schema));
    Source rows =
        new Source(window.channel(), window.name().text(), queries.windows().of(window, span));
    List<Expression> columns = new Table(window.name(), "", schema, true).fields(0);
    Operator changes = new Operator.Removed(Part.UNNAMED, rows, columns, stream, true);
    Operator sink =
        new Operator.Sink(
            Part.UNNAMED,
            new Source(stream, stream, null),
            Topics.byDefault(project, stream),
            List.of(schema.size()),
            schema.size() + 1);
    return List.of(
        new Part(changes, stream, span, true, List.of()),
        Part.madeUp(sink, stream + "-output", span));
  }
}
