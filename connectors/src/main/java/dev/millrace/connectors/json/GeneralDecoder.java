package dev.millrace.connectors.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import dev.millrace.connectors.UnreadableException;
import dev.millrace.model.Row;
import dev.millrace.model.Schema;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads any record, or says why it cannot be read. */
final class GeneralDecoder {
  private static final int MAXIMUM_NESTING = 200;
  private static final char BYTE_ORDER_MARK = '\uFEFF';
  private static final JsonFactory JSON =
      JsonFactory.builder()
          // A table of names shared between records would let one record affect the next.
          .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNestingDepth(MAXIMUM_NESTING)
                  .maxNumberLength(Integer.MAX_VALUE)
                  .maxNameLength(Integer.MAX_VALUE)
                  .maxStringLength(Integer.MAX_VALUE)
                  .build())
          .build();

  /** The parts of Jackson's messages that speak to programmers. */
  private static final Pattern PARSER_ADVICE =
      Pattern.compile(
          "(?s)(: enable `| \\(not recognized as one| \\(start marker| \\(for \\w+ starting"
              + "|: was expecting \\(JSON String|: expected a valid value).*");

  private final RecordLayout layout;
  private final Schema schema;
  private final ValueReader values;

  GeneralDecoder(RecordLayout layout) {
    this.layout = layout;
    schema = layout.schema();
    values = new ValueReader(layout);
  }

  Row decode(byte[] record) {
    @Nullable JsonValue[] found = findValues(characters(record));
    Row row = new Row(schema.size());
    for (int column = 0; column < found.length; column++) {
      JsonValue value = found[column];
      if (value != null && !value.isNull()) {
        values.read(value, row, column);
      } else if (column == layout.timeColumn()) {
        throw new UnreadableException(
            "column %s is %s, but it is the TIMESTAMP COLUMN and needs a time"
                .formatted(schema.column(column).name(), value == null ? "missing" : "null"));
      }
      if (!layout.fills(column)) {
        row.setNull(column);
      }
    }
    return row;
  }

  /** Jackson's own decoding accepts malformed UTF-8, and guesses at other encodings. */
  private static CharBuffer characters(byte[] record) {
    ByteBuffer bytes = ByteBuffer.wrap(record);
    CharBuffer text = CharBuffer.allocate(record.length);
    if (UTF_8.newDecoder().decode(bytes, text, true).isError()) {
      throw new UnreadableException(
          "not JSON: byte %d (0x%02X) is not UTF-8"
              .formatted(bytes.position() + 1, record[bytes.position()]));
    }
    text.flip();
    if (text.hasRemaining() && text.get(0) == BYTE_ORDER_MARK) {
      text.put(0, ' ');
    }
    return text;
  }

  private @Nullable JsonValue[] findValues(CharBuffer text) {
    try (JsonParser parser = JSON.createParser(text.array(), 0, text.limit())) {
      JsonToken first = parser.nextToken();
      if (first == null) {
        throw new UnreadableException("not JSON: the record is empty");
      }
      if (first != JsonToken.START_OBJECT) {
        throw new UnreadableException(
            "a record must be one JSON object, but this is " + value(parser, text).excerpt());
      }
      @Nullable JsonValue[] found = readFields(parser, text);
      requireEnd(text, (int) parser.currentLocation().getCharOffset());
      return found;
    } catch (StreamConstraintsException e) {
      throw new UnreadableException(
          "the JSON is nested deeper than the limit of " + MAXIMUM_NESTING + " levels");
    } catch (JsonProcessingException e) {
      throw new UnreadableException(
          "not JSON near character %d: %s"
              .formatted(
                  e.getLocation().getCharOffset() + 1,
                  PARSER_ADVICE.matcher(e.getOriginalMessage()).replaceFirst("")));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** An exact name beats one in another case, and among equals the last field wins. */
  private @Nullable JsonValue[] readFields(JsonParser parser, CharBuffer text) throws IOException {
    @Nullable JsonValue[] found = new JsonValue[schema.size()];
    boolean[] foundExactly = new boolean[schema.size()];
    for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
      parser.nextToken();
      int column = schema.indexOf(name);
      boolean exact = column >= 0 && schema.column(column).name().equals(name);
      if (column >= 0 && (exact || !foundExactly[column])) {
        found[column] = value(parser, text);
        foundExactly[column] = exact;
      } else {
        parser.skipChildren();
      }
    }
    return found;
  }

  private static JsonValue value(JsonParser parser, CharBuffer text) throws IOException {
    JsonToken token = parser.currentToken();
    if (!token.isStructStart()) {
      return new JsonValue(token == JsonToken.VALUE_STRING, parser.getText());
    }
    int start = (int) parser.currentTokenLocation().getCharOffset();
    parser.skipChildren();
    int end = (int) parser.currentLocation().getCharOffset();
    return new JsonValue(false, new String(text.array(), start, end - start));
  }

  private static void requireEnd(CharBuffer text, int from) {
    for (int i = from; i < text.limit(); i++) {
      if (!JsonCursor.isSpace(text.get(i))) {
        throw new UnreadableException(
            "not JSON near character %d: more follows the object, and a record holds only one"
                .formatted(i + 1));
      }
    }
  }
}
