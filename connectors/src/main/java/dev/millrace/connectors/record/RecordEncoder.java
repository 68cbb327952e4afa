package dev.millrace.connectors.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.connectors.avro.AvroEncoder;
import dev.millrace.connectors.csv.CsvEncoder;
import dev.millrace.connectors.json.JsonEncoder;
import dev.millrace.connectors.protobuf.ProtobufEncoder;
import dev.millrace.connectors.registry.SchemaRegistry;
import dev.millrace.connectors.xml.XmlEncoder;
import dev.millrace.model.Row;
import dev.millrace.model.Schema;
import dev.millrace.model.plan.RecordFormat;

/** Writes rows as the values of a topic's records. */
public interface RecordEncoder {
  /**
   * Throws {@link dev.millrace.connectors.UnwritableException} if the format cannot hold a value.
   */
  byte[] encode(Row row);

  /** For Avro and Protobuf, this registers the schema under the subject {@code <topic>-value}. */
  static RecordEncoder of(
      RecordFormat format, String stream, Schema schema, String topic, SchemaRegistry registry) {
    String name = stream.replaceAll("\\W", "_").replaceFirst("^\\d", "_$0");
    String subject = topic + "-value";
    return switch (format) {
      case JSON -> new JsonEncoder(schema)::encode;
      case AVRO -> new AvroEncoder(name, schema.columns(), registry, subject)::encode;
      case PROTOBUF -> new ProtobufEncoder(name, schema.columns(), registry, subject)::encode;
      case XML -> new XmlEncoder(name, schema.columns())::encode;
      case CSV -> {
        CsvEncoder csv = new CsvEncoder(schema.columns(), ',', false);
        yield row -> csv.line(row).getBytes(UTF_8);
      }
    };
  }
}
