package dev.millrace.engine.expression;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import dev.millrace.model.text.JsonPath;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** JSON_VALUE: the text of the scalar at a path. As in standard SQL, anything else is NULL. */
final class JsonValue {
  private static final int DEEPEST = 200;
  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .streamReadConstraints(StreamReadConstraints.builder().maxNestingDepth(DEEPEST).build())
          .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
          .build();

  private JsonValue() {}

  static Evaluator compile(Operation operation) {
    Evaluator json = operation.operand(0);
    Supplier<JsonPath> path = operation.parsed(1, JsonPath::parse);
    return operation.givingObject(() -> find(json.asText(), path.get()));
  }

  private static @Nullable String find(String json, JsonPath path) {
    try (JsonParser parser = FACTORY.createParser(json)) {
      if (parser.nextToken() == null) {
        throw new UncomputableException("the text is empty, so not JSON");
      }
      boolean found = true;
      for (int i = 0; found && i < path.steps().size(); i++) {
        found = enter(parser, path.steps().get(i));
      }
      JsonToken token = parser.currentToken();
      String value =
          found && token.isScalarValue() && token != JsonToken.VALUE_NULL ? parser.getText() : null;
      readToEnd(parser);
      return value;
    } catch (JsonProcessingException e) {
      throw new UncomputableException("the text is not JSON: " + e.getOriginalMessage());
    } catch (IOException e) {
      throw new UncheckedIOException("reading a string cannot fail", e);
    }
  }

  /** Moves from the start of a value to the start of the one inside it, if that is there. */
  private static boolean enter(JsonParser parser, JsonPath.Step step) throws IOException {
    String name = step.name();
    if (name != null && parser.isExpectedStartObjectToken()) {
      for (String member = parser.nextFieldName();
          member != null;
          member = parser.nextFieldName()) {
        parser.nextToken();
        if (member.equals(name)) {
          return true;
        }
        parser.skipChildren();
      }
    } else if (name == null && parser.isExpectedStartArrayToken()) {
      for (int index = 0; parser.nextToken() != JsonToken.END_ARRAY; index++) {
        if (index == step.index()) {
          return true;
        }
        parser.skipChildren();
      }
    }
    return false;
  }

  /** A document that is cut off or runs on is malformed, wherever the path leads. */
  private static void readToEnd(JsonParser parser) throws IOException {
    while (!parser.getParsingContext().inRoot()) {
      parser.nextToken();
    }
    if (parser.nextToken() != null) {
      throw new UncomputableException("the text is not JSON: more follows the first value");
    }
  }
}
