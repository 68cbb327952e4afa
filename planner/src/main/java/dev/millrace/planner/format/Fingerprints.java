package dev.millrace.planner.format;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.model.esl.SqlRoutine;
import dev.millrace.model.expression.UserFunction;
import dev.millrace.model.plan.Operator;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Says what a part of a plan is, in text that stays the same from release to release. It is the
 * stored form with its fields sorted and without those that are false, zero or empty, so a record
 * can gain such a component. Aliases are left out, and the functions that are called are taken in.
 */
public final class Fingerprints {
  private final Map<String, UserFunction> functions = new HashMap<>();

  public Fingerprints(List<UserFunction> functions) {
    functions.forEach(function -> this.functions.put(function.name(), function));
  }

  public String of(Operator operator) {
    return of(RecordTrees.write(operator, Operator.class));
  }

  public String of(SqlRoutine routine) {
    return of(RecordTrees.write(routine, SqlRoutine.class));
  }

  /** The first bytes of a text's SHA-256, in hexadecimal. */
  public static String digest(String content, int bytes) {
    try {
      byte[] hash =
          MessageDigest.getInstance("SHA-256").digest(content.getBytes(StandardCharsets.UTF_8));
      return HexFormat.of().formatHex(hash, 0, bytes);
    } catch (NoSuchAlgorithmException impossible) {
      throw new IllegalStateException("every Java platform has SHA-256", impossible);
    }
  }

  private String of(JsonNode part) {
    StringBuilder text = new StringBuilder();
    List<String> called = new ArrayList<>();
    append(part, text, called);
    for (int i = 0; i < called.size(); i++) {
      UserFunction function = functions.get(called.get(i));
      if (function != null) {
        append(RecordTrees.write(function, UserFunction.class), text, called);
      }
    }
    return text.toString();
  }

  private static void append(JsonNode node, StringBuilder text, List<String> called) {
    if (node.isArray()) {
      text.append('[');
      node.forEach(element -> append(element, text, called));
      text.append(']');
    } else if (node.isObject()) {
      String name = node.path("name").asText();
      if (node.path("@").asText().equals("UserCall") && !called.contains(name)) {
        called.add(name);
      }
      Map<String, JsonNode> fields = new TreeMap<>();
      node.properties().forEach(field -> fields.put(field.getKey(), field.getValue()));
      fields.remove("alias");
      fields.values().removeIf(Fingerprints::isDefault);
      text.append('{');
      fields.forEach((field, value) -> append(value, text.append(field), called));
      text.append('}');
    } else {
      text.append(':').append(node.asText().length()).append(':').append(node.asText());
    }
  }

  private static boolean isDefault(JsonNode value) {
    return (value.isArray() && value.isEmpty())
        || (value.isBoolean() && !value.booleanValue())
        || (value.isNumber() && value.longValue() == 0);
  }
}
