package dev.millrace.planner.statement;

import dev.millrace.model.Schema;
import dev.millrace.model.Type;
import dev.millrace.model.expression.Builtin;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.plan.Input;
import dev.millrace.model.plan.Mirroring;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.plan.Origin;
import dev.millrace.model.plan.RecordFormat;
import dev.millrace.model.query.Results;
import dev.millrace.model.query.Selection;
import dev.millrace.model.query.Source;
import dev.millrace.model.window.Edit;
import dev.millrace.parser.ast.Name;
import dev.millrace.parser.ast.Statement;
import dev.millrace.planner.bind.Problems;
import dev.millrace.planner.declare.Relation;
import dev.millrace.planner.declare.Topics;
import dev.millrace.planner.query.Queries;
import dev.millrace.planner.wire.Circuit;
import dev.millrace.planner.wire.Part;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Lowers the mirror of another project's window to a REFERENCE input on its master's changes, and
 * three edits of a window that keeps all rows. See {@link Mirroring}.
 */
final class ForeignMirror {
  private final Relation window;
  private final Circuit circuit;
  private final Name project;
  private final Name master;
  private final String put;
  private final String remove;
  private final String reset;

  /** Reserves the edits, before any statement reads the window. */
  ForeignMirror(Relation window, Queries queries) {
    this.window = window;
    circuit = queries.circuit();
    Statement.CreateWindow declaration = Objects.requireNonNull(window.windowDeclaration());
    project = Objects.requireNonNull(declaration.mirroredProject());
    master = Objects.requireNonNull(declaration.mirrored());
    put = queries.windows().reserveEdit(window, true);
    remove = queries.windows().reserveEdit(window, false);
    reset = queries.windows().reserveEdit(window, false);
  }

  /** Reports a master that is mirrored twice, since a project reads a topic once. */
  static void checkDistinct(List<ForeignMirror> mirrors, Problems problems) {
    Set<String> topics = new HashSet<>();
    for (ForeignMirror mirror : mirrors) {
      if (!topics.add(mirror.topic())) {
        problems.report(
            "shared-topic",
            mirror.master.span(),
            "%s.%s is mirrored twice".formatted(mirror.project, mirror.master),
            "keep one mirror; any number of statements may read it");
      }
    }
  }

  /** Adds its parts, and gives its input, whose clock is like that of another. */
  Input lower(Input.Timing clock, List<Part> parts) {
    Schema changes = Mirroring.ofChanges(window.schema());
    int slot = window.schema().size();
    String name = Mirroring.inputOf(project.text(), master.text());
    List<Origin> origins = new ArrayList<>(Collections.nCopies(slot, Origin.BY_NAME));
    origins.add(new Origin(Origin.Part.KEY, null));
    origins.add(new Origin(Origin.Part.TOMBSTONE, null));
    Input.Timing timing =
        new Input.Timing(
            Input.Stamp.NONE,
            -1,
            null,
            0,
            clock.maximumDelay(),
            clock.clockRuns(),
            true,
            Long.MAX_VALUE);
    Input input =
        new Input(
            name,
            name + "-backlog",
            changes,
            topic(),
            true,
            List.of(),
            timing,
            RecordFormat.JSON,
            origins,
            false);
    circuit.add(input.channel(), changes);
    circuit.add(name, changes);
    circuit.add(window.channel(), new Schema(changes.columns().subList(0, slot + 1)));
    parts.add(
        Part.madeUp(
            new Operator.Backlog(Part.UNNAMED, new Source(input.channel(), name, null), name),
            window.channel() + "-backlog",
            master.span()));

    List<Expression> row = fields(changes, 1).subList(0, slot + 1);
    Expression sameSlot = test(Builtin.EQUAL, fields(changes, 0).get(slot), row.get(slot));
    Expression gone = fields(changes, 0).get(slot + 1);
    Expression resets =
        test(
            Builtin.EQUAL,
            fields(changes, 0).get(slot),
            Expression.Constant.of(Type.LONG, Mirroring.RESET));
    parts.add(
        gate(
            input,
            test(Builtin.NOT, test(Builtin.OR, gone, resets)),
            new Edit(put, sameSlot, row, row)));
    parts.add(gate(input, gone, new Edit(remove, sameSlot, null, null)));
    parts.add(gate(input, resets, new Edit(reset, null, null, null)));
    return input;
  }

  private String topic() {
    return Topics.byDefault(project.text(), Mirroring.streamOf(master.text()));
  }

  private Part gate(Input input, Expression when, Edit edit) {
    circuit.define(edit, input.schema());
    Results results = new Results(Selection.of(fields(input.schema(), 0)), null, edit.channel());
    Operator select =
        new Operator.Select(
            Part.UNNAMED,
            new Source(input.name(), input.name(), null),
            List.of(),
            List.of(),
            when,
            List.of(),
            results);
    return Part.madeUp(select, window.channel() + "-mirror", master.span());
  }

  private static List<Expression> fields(Schema schema, int source) {
    return IntStream.range(0, schema.size())
        .<Expression>mapToObj(
            column -> new Expression.Field(source, column, schema.column(column).type()))
        .toList();
  }

  private static Expression test(Builtin function, Expression... arguments) {
    return new Expression.Call(function, List.of(arguments), Type.BOOLEAN);
  }
}
