package dev.millrace.connectors.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.connectors.UnreadableException;
import dev.millrace.connectors.field.RecordLayout;
import dev.millrace.connectors.file.FileException;
import dev.millrace.connectors.file.FileOptions;
import dev.millrace.connectors.file.FileRecord;
import dev.millrace.connectors.file.FileRows;
import dev.millrace.connectors.file.Inference;
import dev.millrace.connectors.file.TextStreams;
import dev.millrace.connectors.json.JsonEncoder;
import dev.millrace.connectors.record.Message;
import dev.millrace.connectors.record.RecordDecoder;
import dev.millrace.connectors.registry.SchemaRegistry;
import dev.millrace.connectors.registry.WriterSchema;
import dev.millrace.model.Column;
import dev.millrace.model.Schema;
import dev.millrace.model.Type;
import dev.millrace.model.plan.Origin;
import dev.millrace.model.plan.RecordFormat;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * The readers, each with a well-formed input to start from. Whatever the bytes, a reader gives rows
 * or reasons and throws nothing else, and a file's records do not depend on how its bytes arrive.
 */
enum Reader {
  JSON_FILE(
      bytes -> file("in.json", bytes),
      text(
          "[{\"t\":\"2024-03-04T10:00:00Z\",\"s\":\"a\\\"}\",\"n\":1},\n {\n  \"t\":5,\"f\":2.5,\"x\":[{}]\n }]\n{\"t\":7,\"b\":true}\n{\"t\":8}\n")),
  CSV_FILE(
      bytes -> file("in.csv", bytes),
      text(
          "Title\n\nt;s;n;f;b\r\n31/01/2024 3:05 PM;\"a\n\"\"b\";1.200;(2,5);yes\n3 Feb 24;NULL;n/a;1e3;0\n45355;x;7;8;\nTotal;;;;\n")),
  TEXT_RECORD(
      records(RecordFormat.JSON, "a.b[1]")
          .or(records(RecordFormat.CSV, null))
          .or(records(RecordFormat.XML, "a/b[2]/@c")),
      text("{\"t\":1,\"a\":{\"b\":[0,{\"c\":1}]},\"n\":\"3\",\"f\":1e3}"),
      text("2024-03-04,\"a,\"\"b\",1,2.5,true"),
      text("<r n='1'><t>2024-03-04</t><a><b/><b c='&lt;'/></a><f> 2.5 </f></r>")),
  AVRO(
      records(RecordFormat.AVRO, "more"),
      hex("00000000 01 02 0261 04 0000c03f 01 02 0201 02 026b 02 00 00")),
  PROTOBUF(
      records(RecordFormat.PROTOBUF, "more"),
      hex("00000000 02 00 0a020801 1803 3204 1801 3801 2a050a016b1001"));

  /** A small limit, so that short inputs pass it. */
  private static final int RECORD_BYTES = 200;

  @SuppressWarnings("ImmutableEnumChecker")
  private final Predicate<byte[]> reads;

  @SuppressWarnings("ImmutableEnumChecker")
  final List<byte[]> seeds;

  Reader(Predicate<byte[]> reads, byte[]... seeds) {
    this.reads = reads;
    this.seeds = List.of(seeds);
  }

  /** Whether it found a row. */
  boolean read(byte[] bytes) {
    return reads.test(bytes);
  }

  private static Schema schema() {
    return Schema.of(
        new Column("t", Type.TIMESTAMP),
        new Column("s", Type.STRING),
        new Column("n", Type.INTEGER),
        new Column("f", Type.FLOAT),
        new Column("b", Type.BOOLEAN));
  }

  private static boolean file(String name, byte[] bytes) {
    try {
      byte[] text;
      try {
        text =
            TextStreams.utf8(new ByteArrayInputStream(bytes), FileOptions.DEFAULT, note -> {})
                .readNBytes(1 << 16);
      } catch (IOException damagedGzip) {
        return false;
      }
      List<String> whole = rows(name, new ByteArrayInputStream(text));
      InputStream trickle =
          new ByteArrayInputStream(text) {
            @Override
            public synchronized int read(byte[] into, int offset, int length) {
              return super.read(into, offset, Math.min(length, 3));
            }
          };
      if (!whole.equals(rows(name, trickle))) {
        throw new AssertionError("the records depend on the reads: " + whole);
      }
      try {
        Inference.of(
            new ByteArrayInputStream(text), name, FileOptions.DEFAULT, RECORD_BYTES, note -> {});
      } catch (FileException refused) {
        // A refusal is an answer.
      }
      return whole.stream().anyMatch(record -> record.contains(" row "));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static List<String> rows(String name, InputStream text) throws IOException {
    Schema schema = schema();
    RecordLayout layout = new RecordLayout(schema, RecordLayout.everyColumn(schema), 0, null);
    FileOptions options = FileOptions.DEFAULT.with("missing-columns", "null");
    JsonEncoder json = new JsonEncoder(schema);
    List<String> records = new ArrayList<>();
    try (FileRows rows = FileRows.ofText(text, name, layout, options, RECORD_BYTES, note -> {})) {
      long line = 1;
      for (FileRecord record = rows.next(); record != null; record = rows.next()) {
        if (record.line() < line
            || (record.row() == null) == (record.problem() == null)
            || (record.bytes() != null && record.bytes().length > RECORD_BYTES)) {
          throw new AssertionError("a malformed record: " + record);
        }
        line = record.line();
        records.add(
            record.row() == null
                ? line + " " + record.problem()
                : line + " row " + new String(json.encode(record.row()), ISO_8859_1));
      }
    } catch (FileException refused) {
      records.add(refused.getMessage());
    }
    return records;
  }

  /** The bytes are read as a value, and as a key. */
  private static Predicate<byte[]> records(RecordFormat format, String path) {
    Schema schema = schema();
    Origin field = Origin.BY_NAME;
    Origin key = new Origin(Origin.Part.KEY, "n");
    List<Integer> all = RecordLayout.everyColumn(schema);
    RecordDecoder values =
        new RecordDecoder(
            new RecordLayout(
                schema,
                all,
                0,
                null,
                format,
                List.of(field, new Origin(Origin.Part.VALUE, path), field, field, field)),
            new Schemas());
    RecordDecoder keys =
        new RecordDecoder(
            new RecordLayout(
                schema,
                all,
                -1,
                null,
                format,
                List.of(field, new Origin(Origin.Part.KEY, null), key, field, field)),
            new Schemas());
    return bytes -> {
      decodes(keys, new Message(bytes, null, Map.of(), 0));
      return decodes(values, Message.of(bytes));
    };
  }

  private static boolean decodes(RecordDecoder decoder, Message message) {
    try {
      return new JsonEncoder(schema()).encode(decoder.decode(message)).length > 0;
    } catch (UnreadableException rejected) {
      return false;
    }
  }

  private static byte[] text(String text) {
    return text.getBytes(UTF_8);
  }

  private static byte[] hex(String digits) {
    return HexFormat.of().parseHex(digits.replace(" ", ""));
  }

  /** Two schemas with every kind of field, which contain themselves. */
  private static final class Schemas implements SchemaRegistry {
    private static final String AVRO =
        """
        {"type": "record", "name": "R", "fields": [
          {"name": "t", "type": {"type": "long", "logicalType": "timestamp-millis"}},
          {"name": "s", "type": "string"},
          {"name": "n", "type": "int"},
          {"name": "f", "type": "float"},
          {"name": "b", "type": "boolean"},
          {"name": "d", "type": ["null", {"type": "bytes", "logicalType": "decimal", "precision": 9, "scale": 2},
            {"type": "fixed", "name": "F", "size": 3}, {"type": "int", "logicalType": "date"}, "double",
            {"type": "enum", "name": "E", "symbols": ["A", "B"]}]},
          {"name": "more", "type": {"type": "map", "values": ["R", {"type": "array", "items": "null"}]}},
          {"name": "last", "type": "null"}]}
        """;
    private static final String PROTOBUF =
        """
        syntax = "proto3";
        import "google/protobuf/timestamp.proto";
        import "google/protobuf/duration.proto";
        import "google/protobuf/wrappers.proto";
        message R {
          google.protobuf.Timestamp t = 1;
          optional string s = 2;
          int32 n = 3;
          float f = 4;
          map<string, E> m = 5;
          repeated R more = 6;
          oneof which { bool b = 7; bytes raw = 8; uint64 big = 9; google.protobuf.Duration d = 10; }
          repeated sint64 packed = 11;
          google.protobuf.DoubleValue w = 12;
          enum E { A = 0; B = 1; }
          message Inner { fixed32 n = 1; }
        }
        """;

    @Override
    public WriterSchema byId(int id) {
      return id == 1
          ? new WriterSchema("r", "AVRO", AVRO, List.of())
          : id == 2 ? new WriterSchema("r.proto", "PROTOBUF", PROTOBUF, List.of()) : null;
    }

    @Override
    public WriterSchema latest(String subject) {
      return null;
    }

    @Override
    public int register(String subject, String type, String text) {
      throw new UnsupportedOperationException();
    }
  }
}
