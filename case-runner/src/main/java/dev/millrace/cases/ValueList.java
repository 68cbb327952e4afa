package dev.millrace.cases;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.millrace.model.Column;
import dev.millrace.model.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/**
 * The {@code [values]} of a line.
 *
 * @param values each as it is written: JSON, or {@link #ANY}
 */
record ValueList(int line, List<String> values) {
  /** In an expected row, matches whatever the column holds. */
  static final String ANY = "*";

  private static final ObjectMapper JSON =
      new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

  /** Splits at the top-level commas, so that each value keeps its exact spelling. */
  static ValueList read(int line, String text) {
    if (!text.startsWith("[")) {
      throw new CaseFailure(line, "the values must be a JSON array, such as [\"A\", 10]");
    }
    List<String> values = new ArrayList<>();
    int start = 1;
    int end;
    do {
      end = endOfValue(line, text, start);
      values.add(text.substring(start, end).strip());
      start = end + 1;
    } while (text.charAt(end) == ',');
    String rest = text.substring(start).strip();
    if (text.charAt(end) != ']' || !(rest.isEmpty() || rest.startsWith("--"))) {
      throw new CaseFailure(line, "the values must end with ], and only a comment may follow");
    }
    ValueList list = new ValueList(line, values.equals(List.of("")) ? List.of() : values);
    for (int i = 0; i < list.values.size(); i++) {
      if (!list.isAny(i) && list.json(i).isMissingNode()) {
        throw new CaseFailure(line, "value " + (i + 1) + " is missing; write null for NULL");
      }
    }
    return list;
  }

  private static int endOfValue(int line, String text, int start) {
    int depth = 0;
    boolean quoted = false;
    for (int i = start; i < text.length(); i++) {
      char next = text.charAt(i);
      if (next == '"') {
        quoted = !quoted;
      } else if (quoted) {
        i += next == '\\' ? 1 : 0;
      } else if (next == '[' || next == '{') {
        depth++;
      } else if (depth == 0 && (next == ',' || next == ']' || next == '}')) {
        return i;
      } else if (next == ']' || next == '}') {
        depth--;
      }
    }
    throw new CaseFailure(line, quoted ? "a string is not closed" : "the values lack their ]");
  }

  boolean isAny(int index) {
    return values.get(index).equals(ANY);
  }

  JsonNode json(int index) {
    try {
      return JSON.readTree(values.get(index));
    } catch (JsonProcessingException e) {
      throw new CaseFailure(
          line, "%s is not a JSON value; text needs double quotes".formatted(values.get(index)));
    }
  }

  /** Fails unless there is a value for each column of {@code owner}. */
  void requireWidth(Schema schema, String owner) {
    if (values.size() != schema.size()) {
      throw new CaseFailure(
          line,
          "the line has %d values, but %s has %d columns: %s"
              .formatted(
                  values.size(),
                  owner,
                  schema.size(),
                  schema.columns().stream().map(Column::name).collect(Collectors.joining(", "))));
    }
  }

  /** The JSON record that has these values in the schema's columns. */
  String asRecord(Schema schema) {
    StringJoiner record = new StringJoiner(",", "{", "}");
    for (int i = 0; i < values.size(); i++) {
      record.add(TextNode.valueOf(schema.column(i).name()) + ":" + values.get(i));
    }
    return record.toString();
  }

  @Override
  public String toString() {
    return "[" + String.join(", ", values) + "]";
  }
}
