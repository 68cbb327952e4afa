package dev.millrace.integration;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.BinaryEncoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.EncoderFactory;

/** Writes and reads framed records with Apache Avro's own writer and reader. */
final class AvroRecords {
  private AvroRecords() {}

  /** The value is in Avro's JSON encoding, with ' for ". */
  static byte[] write(int id, Schema schema, String value) {
    try {
      Object datum =
          new GenericDatumReader<>(schema)
              .read(null, DecoderFactory.get().jsonDecoder(schema, value.replace('\'', '"')));
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      bytes.write(ByteBuffer.allocate(5).putInt(1, id).array());
      BinaryEncoder out = EncoderFactory.get().blockingBinaryEncoder(bytes, null);
      new GenericDatumWriter<>(schema).write(datum, out);
      out.flush();
      return bytes.toByteArray();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** As a consumer does that was built for the schema of {@code like}. */
  static GenericRecord read(LocalRegistry registry, byte[] record, byte[] like) {
    try {
      return new GenericDatumReader<GenericRecord>(
              schemaOf(registry, record), schemaOf(registry, like))
          .read(null, DecoderFactory.get().binaryDecoder(record, 5, record.length - 5, null));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Of a record named Order, with ' for ". */
  static Schema record(String fields) {
    return new Schema.Parser()
        .parse(("{'type':'record','name':'Order','fields':[" + fields + "]}").replace('\'', '"'));
  }

  private static Schema schemaOf(LocalRegistry registry, byte[] record) {
    return new Schema.Parser().parse(registry.text(ByteBuffer.wrap(record).getInt(1)));
  }
}
