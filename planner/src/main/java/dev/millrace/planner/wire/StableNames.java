package dev.millrace.planner.wire;

import dev.millrace.model.Type;
import dev.millrace.model.expression.UserFunction;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.window.Edit;
import dev.millrace.planner.format.Fingerprints;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * Names operators and made-up channels from what they are, so that moving a statement keeps its
 * state. A channel is named after its writers, and an operator after all of itself.
 */
final class StableNames {
  private static final int HASH_BYTES = 5;

  private final Circuit circuit;
  private final Fingerprints fingerprints;
  private final Set<String> windows;
  private final Map<String, List<Part>> writers = new LinkedHashMap<>();
  private final Map<String, String> channels = new HashMap<>();
  private final Map<String, Integer> twins = new HashMap<>();

  /** In the parts, the writers of a made-up channel come before its readers, edits aside. */
  StableNames(Circuit circuit, List<Part> parts, List<UserFunction> functions) {
    fingerprints = new Fingerprints(functions);
    windows =
        parts.stream()
            .map(Part::operator)
            .filter(Operator.Publish.class::isInstance)
            .map(rows -> rows.sources().get(0).channel())
            .collect(Collectors.toSet());
    this.circuit = circuit;
    for (Part part : parts) {
      for (String channel : part.operator().destinations()) {
        if (Circuit.isProvisional(channel)) {
          // Moved to the end, so that a channel is named after those that any of its writers reads.
          List<Part> all = Objects.requireNonNullElseGet(writers.remove(channel), ArrayList::new);
          all.add(part);
          writers.put(channel, all);
        }
      }
    }
    writers.forEach(this::nameChannel);
  }

  String channel(String name) {
    return channels.getOrDefault(name, name);
  }

  Operator operator(Part part) {
    UnaryOperator<Edit> edits = placeholder -> filled(placeholder, channel(placeholder.channel()));
    Operator unnamed = part.operator().accept(new Renaming(Part.UNNAMED, this::channel, edits));
    String content = fingerprints.of(unnamed) + typesRead(part);
    if (part.last() != null) {
      // A statement that changes in any link of its chain starts empty in all of them.
      content +=
          fingerprints.of(part.last().accept(new Renaming(Part.UNNAMED, this::channel, edits)));
    }
    String id = unique(part.label(), content);
    return part.operator().accept(new Renaming(id, this::channel, edits));
  }

  /** The channels of edits are left out, because the writer of one may read the window it edits. */
  private void nameChannel(String channel, List<Part> parts) {
    Renaming renaming =
        new Renaming(
            Part.UNNAMED,
            name -> name.equals(channel) ? "" : channel(name),
            placeholder -> filled(placeholder, ""));
    String content =
        parts.stream()
            .map(part -> fingerprints.of(part.operator().accept(renaming)) + typesRead(part))
            .collect(Collectors.joining());
    channels.put(channel, unique("$" + parts.get(0).label(), content));
  }

  private Edit filled(Edit placeholder, String channel) {
    Edit edit = circuit.edit(placeholder);
    return new Edit(channel, edit.where(), edit.update(), edit.otherwise());
  }

  /** A named window with other columns is another window, whichever of them a reader names. */
  private String typesRead(Part part) {
    return part.operator().sources().stream()
        .filter(source -> windows.contains(source.channel()))
        .map(source -> Objects.requireNonNull(circuit.schemas().get(source.channel())).types())
        .map(types -> types.stream().map(Type::name).collect(Collectors.joining(",")))
        .collect(Collectors.joining(";"));
  }

  private String unique(String label, String content) {
    String name = label + "-" + Fingerprints.digest(content, HASH_BYTES);
    int count = twins.merge(name, 1, Integer::sum);
    return count == 1 ? name : name + "-" + count;
  }
}
