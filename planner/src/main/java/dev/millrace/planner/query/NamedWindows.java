package dev.millrace.planner.query;

import dev.millrace.model.Schema;
import dev.millrace.model.diagnostic.Span;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.query.Results;
import dev.millrace.model.query.Selection;
import dev.millrace.model.query.Source;
import dev.millrace.model.window.Edit;
import dev.millrace.model.window.Window;
import dev.millrace.parser.ast.Keep;
import dev.millrace.planner.bind.Declared;
import dev.millrace.planner.declare.Catalog;
import dev.millrace.planner.declare.Relation;
import dev.millrace.planner.wire.Circuit;
import dev.millrace.planner.wire.Part;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The windows that CREATE WINDOW declares, with the edits of the statements that change them. */
public final class NamedWindows {
  private final Catalog catalog;
  private final Circuit circuit;
  private final Map<String, List<Edit>> edits = new HashMap<>();
  private final Declared<Window> windows = new Declared<>();

  public NamedWindows(Catalog catalog, Circuit circuit) {
    this.catalog = catalog;
    this.circuit = circuit;
  }

  /** Notes an edit, in text order and before any window is read, and gives its channel. */
  public String reserveEdit(Relation window, boolean updates) {
    Edit placeholder = circuit.reserveEdit(window.channel(), updates);
    edits.computeIfAbsent(window.channel(), channel -> new ArrayList<>()).add(placeholder);
    return placeholder.channel();
  }

  /** What each reader of the window, or of a mirror of it, keeps a copy of. */
  public Window of(Relation relation, Span reader) {
    Relation origin = relation.origin();
    Schema schema = relation.schema();
    String channel = origin.channel();
    if (windows.reserve(channel)) {
      Window written =
          origin.isForeignMirror()
              ? new Window(null, null, List.of(), List.of())
              : written(origin, schema);
      windows.define(
          channel,
          new Window(
              written.lifetime(),
              written.capacity(),
              written.per(),
              edits.getOrDefault(channel, List.of())));
    }
    Window window = windows.get(channel);
    catalog.globals().growth().imply((long) window.edits().size() * (schema.size() + 1), reader);
    return window;
  }

  private Window written(Relation origin, Schema schema) {
    List<Keep> keeps = Objects.requireNonNull(origin.windowDeclaration()).keeps();
    if (keeps.isEmpty()) {
      throw catalog
          .globals()
          .problems()
          .reject(
              "bad-window",
              origin.name().span(),
              "window " + origin.channel() + " does not say which rows it keeps",
              "add a policy, such as KEEP LAST PER key, KEEP 10 MINUTES or KEEP ALL");
    }
    return Keeps.window(keeps, new Table(origin.name(), origin.channel(), schema, true), catalog);
  }

  /** Whether rows arrive in the window other than by INSERT. */
  static boolean isUpdated(Window window) {
    return window.edits().stream().anyMatch(edit -> edit.update() != null);
  }

  /** The channel with the arrivals of a stream or window. It may add a part that publishes them. */
  public String arrivals(Relation relation, Span reader, String label, List<Part> parts) {
    if (relation.kind() != Relation.Kind.WINDOW || !isUpdated(of(relation, reader))) {
      return relation.channel();
    }
    String channel = circuit.open(relation.schema());
    List<Expression> columns = new Table(relation.name(), "", relation.schema(), true).fields(0);
    Source source = new Source(relation.channel(), relation.name().text(), of(relation, reader));
    parts.add(
        Part.madeUp(
            new Operator.Select(
                Part.UNNAMED,
                source,
                List.of(),
                List.of(),
                null,
                List.of(),
                new Results(Selection.of(columns), null, channel)),
            label + "-arrivals",
            reader));
    return channel;
  }
}
