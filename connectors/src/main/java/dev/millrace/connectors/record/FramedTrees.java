package dev.millrace.connectors.record;

import dev.millrace.connectors.UnreadableException;
import dev.millrace.connectors.avro.AvroReader;
import dev.millrace.connectors.field.TreeReader;
import dev.millrace.connectors.protobuf.ProtobufReader;
import dev.millrace.connectors.registry.Framing;
import dev.millrace.connectors.registry.SchemaRegistry;
import dev.millrace.connectors.registry.WriterSchema;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;

/** Decodes Avro and Protobuf, each record with the schema that it names. */
final class FramedTrees {
  private static final int MOST_READERS = 1_000;

  /** A topic full of one unknown id must not ask the registry for each record. */
  private static final Duration BELIEVE_UNKNOWN = Duration.ofSeconds(1);

  private final SchemaRegistry registry;
  private final Map<Integer, TreeReader> readers = new HashMap<>();
  private int unknownId = -1;
  private long unknownSince;

  FramedTrees(SchemaRegistry registry) {
    this.registry = registry;
  }

  Object read(byte[] bytes) {
    if (!Framing.isFramed(bytes)) {
      throw new UnreadableException(
          "it does not begin with a zero byte and a schema id, as Schema Registry serializers write");
    }
    int id = Framing.schemaId(bytes);
    TreeReader reader = readers.get(id);
    if (reader == null) {
      reader = readerOf(schemaOf(id));
      if (readers.size() == MOST_READERS) {
        readers.clear();
      }
      readers.put(id, reader);
    }
    return reader.read(bytes, Framing.BYTES);
  }

  private WriterSchema schemaOf(int id) {
    if (id != unknownId || System.nanoTime() - unknownSince > BELIEVE_UNKNOWN.toNanos()) {
      WriterSchema schema = registry.byId(id);
      if (schema != null) {
        return schema;
      }
      unknownId = id;
      unknownSince = System.nanoTime();
    }
    throw new UnreadableException(
        "it names schema " + id + ", which the Schema Registry does not have");
  }

  private static TreeReader readerOf(WriterSchema schema) {
    try {
      return switch (schema.type()) {
        case "AVRO" -> new AvroReader(schema);
        case "PROTOBUF" -> new ProtobufReader(schema);
        default ->
            throw new UnreadableException(
                "its schema is of type " + schema.type() + ", and neither Avro nor Protobuf");
      };
    } catch (UnreadableException badSchema) {
      return (bytes, offset) -> {
        throw badSchema;
      };
    }
  }
}
