package dev.millrace.connectors.field;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.millrace.model.text.JsonPath;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * Decoded records: maps by name and lists, whose leaves are what {@link ValueReader#row} takes. A
 * null is {@link FieldText#NULL}. Paths lead through them as through JSON.
 */
public final class Trees {
  private Trees() {}

  /** The value at a path, or null if there is none. A map or a list becomes its JSON text. */
  public static @Nullable Object find(Object tree, JsonPath path) {
    Object node = tree;
    for (JsonPath.Step step : path.steps()) {
      if (step.name() != null) {
        node = node instanceof Map<?, ?> members ? member(members, step.name()) : null;
      } else {
        node =
            node instanceof List<?> list && step.index() < list.size()
                ? list.get(step.index())
                : null;
      }
    }
    return node instanceof Map || node instanceof List ? new FieldText(false, json(node)) : node;
  }

  private static @Nullable Object member(Map<?, ?> members, String name) {
    Object exact = members.get(name);
    if (exact != null) {
      return exact;
    }
    for (Map.Entry<?, ?> member : members.entrySet()) {
      if (name.equalsIgnoreCase((String) member.getKey())) {
        return member.getValue();
      }
    }
    return null;
  }

  private static String json(Object node) {
    if (node instanceof Map<?, ?> members) {
      StringJoiner text = new StringJoiner(",", "{", "}");
      members.forEach((name, value) -> text.add(json(name) + ":" + json(value)));
      return text.toString();
    }
    if (node instanceof List<?> elements) {
      StringJoiner text = new StringJoiner(",", "[", "]");
      elements.forEach(element -> text.add(json(element)));
      return text.toString();
    }
    if (node instanceof FieldText number) {
      return number.text();
    }
    if (node instanceof Boolean
        || node instanceof Long
        || (node instanceof Double real && Double.isFinite(real))) {
      return node.toString();
    }
    String text =
        node instanceof byte[] bytes ? Base64.getEncoder().encodeToString(bytes) : node.toString();
    return '"' + new String(JsonStringEncoder.getInstance().quoteAsString(text)) + '"';
  }
}
