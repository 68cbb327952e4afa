package dev.millrace.api.environment;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import dev.millrace.model.Column;
import dev.millrace.model.Type;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Java values to and from the JSON of topics. Local runs use it too, so that both agree. */
final class Json {
  private static final ObjectMapper MAPPER =
      JsonMapper.builder()
          .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_PROPERTIES)
          .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
          .enable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
          .addModule(
              new SimpleModule()
                  .addSerializer(Temporal.class, ToStringSerializer.instance)
                  .addSerializer(Duration.class, ToStringSerializer.instance)
                  .addDeserializer(Instant.class, parsedBy(Instant::parse))
                  .addDeserializer(Duration.class, parsedBy(Duration::parse)))
          .build();

  private Json() {}

  /** One line for each row. */
  static List<byte[]> lines(Iterable<?> rows) {
    List<byte[]> lines = new ArrayList<>();
    // A JSON object is iterable too, but it is one row.
    Iterable<?> each = rows instanceof JsonNode node && node.isObject() ? List.of(node) : rows;
    for (Object row : each) {
      try {
        lines.add(
            row instanceof String text && !text.isBlank()
                ? text.replace('\n', ' ').replace('\r', ' ').getBytes(UTF_8)
                : MAPPER.writeValueAsBytes(row));
      } catch (IOException e) {
        throw new IllegalArgumentException(
            "row %d cannot be written as JSON, and none was sent: %s"
                .formatted(lines.size() + 1, e.getMessage()),
            e);
      }
    }
    return lines;
  }

  /** A mark takes a boolean, a number or a string, so times go as their text. */
  static List<@Nullable Object> parameters(@Nullable Object[] given) {
    List<@Nullable Object> parameters = new ArrayList<>();
    for (Object value : given) {
      boolean plain = value == null || value instanceof Boolean || value instanceof Number;
      parameters.add(plain ? value : String.valueOf(value));
    }
    return parameters;
  }

  static JsonNode parse(byte[] json) {
    try {
      return MAPPER.readTree(json);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static <T> T convert(Map<String, @Nullable Object> values, Class<T> type) {
    return MAPPER.convertValue(values, type);
  }

  static Map<String, @Nullable Object> values(List<Column> columns, JsonNode object) {
    return values(columns, columns.stream().map(column -> object.path(column.name())).toList());
  }

  static Map<String, @Nullable Object> values(List<Column> columns, List<JsonNode> cells) {
    Map<String, @Nullable Object> values = new LinkedHashMap<>();
    for (int i = 0; i < columns.size(); i++) {
      values.put(columns.get(i).name(), value(columns.get(i).type(), cells.get(i)));
    }
    return values;
  }

  private static @Nullable Object value(Type type, JsonNode cell) {
    if (cell.isNull() || cell.isMissingNode()) {
      return null;
    }
    return switch (type) {
      case BOOLEAN -> cell.asBoolean();
      case INTEGER -> cell.asInt();
      case LONG -> cell.asLong();
      case FLOAT -> cell.asDouble();
      case STRING -> cell.asText();
      case TIMESTAMP -> Instant.parse(cell.asText());
      case INTERVAL -> Duration.parse(cell.asText());
      case BLOB -> Base64.getDecoder().decode(cell.asText());
    };
  }

  private static <T> JsonDeserializer<T> parsedBy(Function<String, T> parse) {
    return new JsonDeserializer<>() {
      @Override
      public T deserialize(JsonParser parser, DeserializationContext context) throws IOException {
        return parse.apply(parser.getText());
      }
    };
  }
}
