package dev.millrace.server.http;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.exc.UnrecognizedPropertyException;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.millrace.model.Micros;
import dev.millrace.model.text.MalformedTextException;
import dev.millrace.model.text.Timestamps;
import dev.millrace.server.problem.Problem;
import io.javalin.http.Context;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;

/** Reads the parts of requests, strictly and within bounds, and writes answers. */
final class Messages {
  static final ObjectMapper JSON =
      JsonMapper.builder()
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
          .build();

  private Messages() {}

  static boolean hasJson(Context context) {
    String type = Objects.requireNonNullElse(context.contentType(), "");
    return type.toLowerCase(Locale.ROOT).startsWith("application/json");
  }

  /** The body, if it holds at most {@code limit} bytes. */
  static String text(Context context, int limit) throws IOException {
    boolean announced = context.req().getContentLengthLong() > limit;
    byte[] body = announced ? new byte[0] : context.bodyInputStream().readNBytes(limit + 1);
    if (announced || body.length > limit) {
      throw new Problem(
          Problem.Kind.TOO_LARGE,
          "the body is larger than "
              + limit
              + " bytes, which follows from the limit program-bytes");
    }
    try {
      return StandardCharsets.UTF_8.newDecoder().decode(ByteBuffer.wrap(body)).toString();
    } catch (CharacterCodingException e) {
      throw new Problem(Problem.Kind.WRONG, "the body is not UTF-8", e);
    }
  }

  /** Reads a JSON body. {@code shape} shows the user what it should look like. */
  static <T> T parse(String body, Class<T> type, String shape) {
    String what;
    try {
      T value = JSON.readValue(body, type);
      if (value != null) {
        return value;
      }
      what = "the body is null";
    } catch (UnrecognizedPropertyException e) {
      what = "the body has an unknown field '" + e.getPropertyName() + "'";
    } catch (JsonMappingException e) {
      String path =
          e.getPath().stream()
              .map(step -> Objects.requireNonNullElse(step.getFieldName(), "" + step.getIndex()))
              .collect(Collectors.joining("."));
      what = path.isEmpty() ? "the body is not one JSON object" : "'" + path + "' is malformed";
    } catch (JsonProcessingException e) {
      what = "the body is not valid JSON";
    }
    throw wrong(what + "; send " + shape);
  }

  /** Refuses query parameters other than these, so that a misspelled one is not ignored. */
  static void allowParameters(Context context, String... names) {
    for (String given : context.queryParamMap().keySet()) {
      if (!given.isEmpty() && !List.of(names).contains(given)) {
        throw wrong(
            "unknown query parameter '%s'; this request takes %s"
                .formatted(given, names.length == 0 ? "none" : String.join(", ", names)));
      }
    }
  }

  static int number(String name, String text) {
    if (!text.matches("\\d{1,9}")) {
      throw wrong(
          "%s is '%s', but must be a whole number of up to nine digits".formatted(name, text));
    }
    return Integer.parseInt(text);
  }

  /** Reads a time. {@code expected} ends the sentence "but must be ...". */
  static Instant time(String name, String text, String expected) {
    try {
      return Micros.toInstant(Timestamps.parse(text));
    } catch (MalformedTextException e) {
      throw new Problem(
          Problem.Kind.WRONG, "%s is '%s', but must be %s".formatted(name, text, expected), e);
    }
  }

  static void answer(Context context, Object value) {
    context.contentType("application/json").result(json(value) + "\n");
  }

  static String json(Object value) {
    try {
      return JSON.writeValueAsString(value);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  static Problem wrong(String message) {
    return new Problem(Problem.Kind.WRONG, message);
  }
}
