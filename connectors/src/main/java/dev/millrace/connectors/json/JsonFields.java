package dev.millrace.connectors.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import dev.millrace.connectors.UnreadableException;
import dev.millrace.connectors.field.FieldText;
import dev.millrace.connectors.field.Fields;
import dev.millrace.model.text.JsonPath;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds values in any JSON by their paths, in one pass, or says why it cannot be read. */
public final class JsonFields implements Fields {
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

  /** A place that some path leads to or through. */
  private static final class Node {
    final Map<String, Node> members = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    final Map<Integer, Node> elements = new HashMap<>();
    final List<Wanted> wanted = new ArrayList<>();
  }

  private record Wanted(int column, List<JsonPath.Step> steps) {}

  private final Node root = new Node();

  /** The way to the value that is being read, as the record spells it. */
  private final List<JsonPath.Step> way = new ArrayList<>();

  private final BitSet foundExactly = new BitSet();

  /** The paths are by column. */
  public JsonFields(Map<Integer, JsonPath> paths) {
    paths.forEach(
        (column, path) -> {
          Node node = root;
          for (JsonPath.Step step : path.steps()) {
            node =
                step.name() == null
                    ? node.elements.computeIfAbsent(step.index(), index -> new Node())
                    : node.members.computeIfAbsent(step.name(), name -> new Node());
          }
          node.wanted.add(new Wanted(column, path.steps()));
        });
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

  @Override
  public void find(byte[] record, @Nullable Object[] found) {
    CharBuffer text = characters(record);
    way.clear();
    foundExactly.clear();
    try (JsonParser parser = JSON.createParser(text.array(), 0, text.limit())) {
      JsonToken first = parser.nextToken();
      if (first == null) {
        throw new UnreadableException("not JSON: the record is empty");
      }
      if (first != JsonToken.START_OBJECT && root.elements.isEmpty() && root.wanted.isEmpty()) {
        throw new UnreadableException(
            "a record must be one JSON object, but this is " + value(parser, text).excerpt());
      }
      read(root, parser, text, found);
      requireEnd(text, (int) parser.currentLocation().getCharOffset());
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
  private void read(Node node, JsonParser parser, CharBuffer text, @Nullable Object[] found)
      throws IOException {
    JsonToken token = parser.currentToken();
    int start = (int) parser.currentTokenLocation().getCharOffset();
    if (token == JsonToken.START_OBJECT) {
      for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
        parser.nextToken();
        enter(node.members.get(name), new JsonPath.Step(name, -1), parser, text, found);
      }
    } else if (token == JsonToken.START_ARRAY) {
      for (int index = 0; parser.nextToken() != JsonToken.END_ARRAY; index++) {
        enter(node.elements.get(index), new JsonPath.Step(null, index), parser, text, found);
      }
    }
    for (Wanted wanted : node.wanted) {
      boolean exact = wanted.steps().equals(way);
      if (exact || !foundExactly.get(wanted.column())) {
        found[wanted.column()] =
            token.isStructStart() ? textFrom(start, parser, text) : value(parser, text);
        foundExactly.set(wanted.column(), exact);
      }
    }
  }

  private void enter(
      @Nullable Node node,
      JsonPath.Step step,
      JsonParser parser,
      CharBuffer text,
      @Nullable Object[] found)
      throws IOException {
    if (node == null) {
      parser.skipChildren();
      return;
    }
    way.add(step);
    read(node, parser, text, found);
    way.remove(way.size() - 1);
  }

  private static FieldText value(JsonParser parser, CharBuffer text) throws IOException {
    JsonToken token = parser.currentToken();
    if (!token.isStructStart()) {
      return new FieldText(token == JsonToken.VALUE_STRING, parser.getText());
    }
    int start = (int) parser.currentTokenLocation().getCharOffset();
    parser.skipChildren();
    return textFrom(start, parser, text);
  }

  private static FieldText textFrom(int start, JsonParser parser, CharBuffer text) {
    int end = (int) parser.currentLocation().getCharOffset();
    return new FieldText(false, new String(text.array(), start, end - start));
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
