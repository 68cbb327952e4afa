package dev.millrace.connectors.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.connectors.UnreadableException;
import dev.millrace.connectors.field.FieldText;
import dev.millrace.connectors.field.Fields;
import dev.millrace.connectors.field.RecordLayout;
import dev.millrace.connectors.field.Trees;
import dev.millrace.connectors.json.JsonFields;
import dev.millrace.connectors.registry.Framing;
import dev.millrace.model.Column;
import dev.millrace.model.Type;
import dev.millrace.model.plan.Origin;
import dev.millrace.model.text.JsonPath;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Finds columns in a key: text or JSON, or beside Avro and Protobuf values also one of those. */
final class KeyFields implements Fields {
  private static final JsonPath WHOLE = new JsonPath(List.of());

  private final RecordLayout layout;
  private final FramedTrees trees;
  private final List<Integer> whole = new ArrayList<>();
  private final Map<Integer, JsonPath> paths = new TreeMap<>();
  private final JsonFields json;

  KeyFields(RecordLayout layout, FramedTrees trees) {
    this.layout = layout;
    this.trees = trees;
    for (int column : layout.columnsOf(Origin.Part.KEY)) {
      String path = layout.origin(column).path();
      if (path == null) {
        whole.add(column);
      } else {
        paths.put(column, JsonPath.parse(path));
      }
    }
    json = new JsonFields(paths);
  }

  @Override
  public void find(byte[] key, @Nullable Object[] found) {
    boolean framed = layout.format().needsRegistry() && Framing.isFramed(key);
    try {
      for (int index : whole) {
        Column column = layout.schema().column(index);
        found[index] =
            framed && column.type() != Type.BLOB
                ? soleValue(trees.read(key))
                : plain(key, column.type());
      }
      if (!paths.isEmpty() && framed) {
        Object tree = trees.read(key);
        paths.forEach((column, path) -> found[column] = Trees.find(tree, path));
      } else if (!paths.isEmpty()) {
        json.find(key, found);
      }
    } catch (UnreadableException e) {
      throw new UnreadableException("the key: " + e.getMessage());
    }
  }

  /** A key or a header that is one value: bytes for a BLOB, and else text. */
  static Object plain(byte[] bytes, Type type) {
    if (type == Type.BLOB) {
      return bytes;
    }
    try {
      String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
      if (type != Type.STRING && text.chars().anyMatch(Character::isISOControl)) {
        throw notText();
      }
      return type != Type.STRING && text.equals("null") ? FieldText.NULL : text;
    } catch (CharacterCodingException e) {
      throw notText();
    }
  }

  private static UnreadableException notText() {
    return new UnreadableException("it is not text in UTF-8; a BLOB column takes any bytes");
  }

  /** Protobuf has no key that is not a message, and Debezium none that is not a record. */
  private static @Nullable Object soleValue(Object tree) {
    boolean single = tree instanceof Map<?, ?> fields && fields.size() == 1;
    return Trees.find(single ? ((Map<?, ?>) tree).values().iterator().next() : tree, WHOLE);
  }
}
