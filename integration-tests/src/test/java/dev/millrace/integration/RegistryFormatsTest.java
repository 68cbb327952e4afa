package dev.millrace.integration;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.ByteString;
import com.google.protobuf.DescriptorProtos.FileDescriptorProto;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FileDescriptor;
import com.google.protobuf.DurationProto;
import com.google.protobuf.DynamicMessage;
import com.google.protobuf.TextFormat;
import com.google.protobuf.TimestampProto;
import com.google.protobuf.WrappersProto;
import dev.millrace.connectors.UnreadableException;
import dev.millrace.connectors.field.RecordLayout;
import dev.millrace.connectors.json.JsonDecoder;
import dev.millrace.connectors.json.JsonEncoder;
import dev.millrace.connectors.record.Message;
import dev.millrace.connectors.record.RecordDecoder;
import dev.millrace.connectors.record.RecordEncoder;
import dev.millrace.connectors.registry.HttpRegistry;
import dev.millrace.connectors.registry.RegistryException;
import dev.millrace.model.plan.Input;
import dev.millrace.model.plan.RecordFormat;
import dev.millrace.parser.TextLimits;
import dev.millrace.planner.Compiler;
import dev.millrace.planner.declare.Target;
import dev.millrace.planner.load.ProjectText;
import java.net.URI;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericRecord;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Avro and Protobuf against those libraries' own encoders and decoders, through schema changes. */
class RegistryFormatsTest {
  private static final String ALL_TYPES =
      "b BOOLEAN, i INTEGER, l LONG, f FLOAT, s STRING, t TIMESTAMP, d INTERVAL, x BLOB";
  private static final String ALL_VALUES =
      "{'b':false,'i':-7,'l':9007199254740993,'f':0.1,'s':'é😀','t':'1969-12-31T23:59:59.000001Z','d':'PT-1.5S','x':'AP8='}";

  private final LocalRegistry registry = new LocalRegistry();

  @AfterEach
  void stop() {
    registry.close();
  }

  @Test
  void readsAvroByNameWhateverItsWriterAddedOrReordered() {
    Input input = input("avro", "id LONG, price FLOAT, at TIMESTAMP, note STRING");
    String at = "{'name':'at','type':{'type':'long','logicalType':'timestamp-millis'}}";
    Schema first =
        AvroRecords.record("{'name':'id','type':'int'},{'name':'price','type':'float'}," + at);
    Schema second =
        AvroRecords.record(
            "{'name':'extra','type':{'type':'array','items':'string'}},{'name':'Note','type':['null','string']},"
                + at
                + ",{'name':'price','type':{'type':'bytes','logicalType':'decimal','precision':9,'scale':2}},{'name':'id','type':'long'}");
    assertThat(read(input, avro(first, "{'id':1,'price':0.1,'at':1500}")))
        .isEqualTo("[1,0.1,'1970-01-01T00:00:01.500Z',null]");
    assertThat(
            read(
                input,
                avro(
                    second,
                    "{'extra':['a','b'],'Note':{'string':'é'},'at':0,'price':'\\u0004\\u00D2','id':2}")))
        .isEqualTo("[2,12.34,'1970-01-01T00:00:00Z','é']");
  }

  @Test
  void followsPathsAndReferencesInAvroValuesAndKeys() {
    String place =
        "{\"type\":\"record\",\"name\":\"Place\",\"fields\":[{\"name\":\"city\",\"type\":\"string\"}]}";
    String order =
        "{\"type\":\"record\",\"name\":\"Order\",\"fields\":[{\"name\":\"to\",\"type\":{\"type\":\"array\",\"items\":\"Place\"}},"
            + "{\"name\":\"tags\",\"type\":{\"type\":\"map\",\"values\":{\"type\":\"enum\",\"name\":\"E\",\"symbols\":[\"A\",\"B\"]}}}]}";
    registry.add("Place", "AVRO", place);
    Schema.Parser parser = new Schema.Parser();
    parser.parse(place);
    byte[] value =
        AvroRecords.write(
            registry.add("t-value", "AVRO", order, "Place"),
            parser.parse(order),
            "{'to':[{'city':'Oslo'},{'city':'Bern'}],'tags':{'k':'B'}}");
    byte[] key = avro(AvroRecords.record("{'name':'id','type':'int'}"), "{'id':5}");
    Input input =
        input(
            "avro",
            "id LONG FROM KEY PATH 'id', sole LONG FROM KEY, city STRING PATH 'to[1].city', none STRING PATH 'to[2].city', tags STRING");
    assertThat(read(input, new Message(key, value, Map.of(), 0)))
        .isEqualTo("[5,5,'Bern',null,'{\\'k\\':\\'B\\'}']");
  }

  @Test
  void avroReadsWhatIsWrittenBeforeAndAfterTheColumnsChange() {
    byte[] before = write(RecordFormat.AVRO, ALL_TYPES, ALL_VALUES);
    byte[] after =
        write(RecordFormat.AVRO, "added STRING, s STRING, i LONG", "{'added':'new','i':3}");
    GenericRecord all = AvroRecords.read(registry, before, before);
    assertThat(
            all.getSchema().getFields().stream()
                .map(field -> String.valueOf(all.get(field.name()))))
        .startsWith("false", "-7", "9007199254740993", "0.1", "é😀", "-999999", "PT-1.5S");
    assertThat(all.get("x")).isEqualTo(ByteBuffer.wrap(new byte[] {0, -1}));
    assertThat(AvroRecords.read(registry, before, after).toString())
        .isEqualTo("{\"added\": null, \"s\": \"é😀\", \"i\": -7}");
    assertThat(AvroRecords.read(registry, after, after).toString())
        .isEqualTo("{\"added\": \"new\", \"s\": null, \"i\": 3}");
    assertThat(read(input("avro", ALL_TYPES), before)).isEqualTo(values(ALL_TYPES, ALL_VALUES));
    assertThatThrownBy(() -> write(RecordFormat.AVRO, "s LONG", "{}"))
        .isInstanceOf(RegistryException.class)
        .hasMessageContainingAll("t-value", "incompatible", "another TOPIC");
  }

  @Test
  void readsProtobufByNameThroughAChangeWithImportsAndNestedMessages() throws Exception {
    Input input =
        input(
            "protobuf",
            "id LONG, n INTEGER, note STRING, at TIMESTAMP, side STRING, price FLOAT PATH 'money.amount', k INTEGER PATH 'tags.k', w FLOAT");
    int first =
        registry.add(
            "t-value",
            "PROTOBUF",
            "syntax = \"proto2\"; message Order { required int32 id = 1; optional int32 n = 2; }");
    Descriptor firstType =
        message(
            "message_type { name: 'Order' "
                + field("id", 1, "type: TYPE_INT32")
                + field("n", 2, "type: TYPE_INT32")
                + "}");
    assertThat(read(input, protobuf(first, new byte[] {0}, firstType, "id: -1")))
        .isEqualTo("[-1,null,null,null,null,null,null,null]");

    registry.add(
        "shop/money.proto",
        "PROTOBUF",
        "syntax = \"proto3\"; package shop; message Money { float amount = 1; }");
    String text =
        """
        syntax = "proto3";
        package shop.orders;
        import "shop/money.proto";
        import "confluent/meta.proto";
        import "google/protobuf/timestamp.proto";
        import "google/protobuf/wrappers.proto";
        option java_package = "com.example";
        message Other {}
        message Outer {
          map<string, string> unused = 1;
          message First {}
          message Order {
            optional string note = 9 [(confluent.field_meta) = { doc: "why" }];
            google.protobuf.Timestamp at = 3;
            uint64 id = 1;
            int32 n = 2;
            oneof choice { Side side = 4; }
            Money money = 5;
            map<string, int32> tags = 6;
            google.protobuf.DoubleValue w = 7;
            repeated int32 extra = 8;
          }
        }
        enum Side { BUY = 0; SELL = 1; }
        """;
    int second = registry.add("t-value", "PROTOBUF", text, "shop/money.proto");
    Descriptor secondType =
        message(
            "message_type { name: 'Order' "
                + field("id", 1, "type: TYPE_UINT64")
                + field("at", 3, "type_name: '.google.protobuf.Timestamp'")
                + field("side", 4, "type: TYPE_INT32")
                + field("money", 5, "type_name: 'Money'")
                + field("tags", 6, "type_name: 'Pair' label: LABEL_REPEATED")
                + field("w", 7, "type_name: '.google.protobuf.DoubleValue'")
                + field(
                    "extra", 8, "type: TYPE_INT32 label: LABEL_REPEATED options { packed: true }")
                + "} message_type { name: 'Money' "
                + field("amount", 1, "type: TYPE_FLOAT")
                + "} message_type { name: 'Pair' "
                + field("key", 1, "type: TYPE_STRING")
                + field("value", 2, "type: TYPE_INT32")
                + "}");
    String data =
        "id: 2 at { seconds: 1 nanos: 5000 } side: 1 money { amount: 0.1 } tags { key: 'k' value: 4 } w {} extra: [1, 2]";
    // Two indexes, 1 and 1, each as a zigzag number.
    assertThat(read(input, protobuf(second, new byte[] {4, 2, 2}, secondType, data)))
        .isEqualTo("[2,0,null,'1970-01-01T00:00:01.000005Z','SELL',0.1,4,0.0]");
  }

  @Test
  void protobufKeepsItsFieldNumbersWhenTheColumnsChange() throws Exception {
    Descriptor consumer =
        message(
            "message_type { name: 'S' "
                + field("b", 1, "type: TYPE_BOOL")
                + field("i", 2, "type: TYPE_INT32")
                + field("l", 3, "type: TYPE_INT64")
                + field("f", 4, "type: TYPE_DOUBLE")
                + field("s", 5, "type: TYPE_STRING")
                + field("t", 6, "type_name: '.google.protobuf.Timestamp'")
                + field("d", 7, "type_name: '.google.protobuf.Duration'")
                + field("x", 8, "type: TYPE_BYTES")
                + "}");
    byte[] before = write(RecordFormat.PROTOBUF, ALL_TYPES, ALL_VALUES);
    assertThat(before)
        .isEqualTo(
            protobuf(
                1,
                new byte[] {0},
                consumer,
                "b: false i: -7 l: 9007199254740993 f: 0.1 s: 'é😀' t { seconds: -1 nanos: 1000 } d { seconds: -1 nanos: -500000000 } x: '\\000\\377'"));
    assertThat(read(input("protobuf", ALL_TYPES), before)).isEqualTo(values(ALL_TYPES, ALL_VALUES));

    write(RecordFormat.PROTOBUF, "s STRING, i INTEGER", "{}");
    byte[] after =
        write(
            RecordFormat.PROTOBUF,
            "added STRING, s STRING, i INTEGER",
            "{'added':'new','s':'old'}");
    DynamicMessage seen =
        DynamicMessage.parseFrom(consumer, Arrays.copyOfRange(after, 6, after.length));
    assertThat(seen.getAllFields()).isEqualTo(Map.of(consumer.findFieldByName("s"), "old"));
    assertThat(seen.getUnknownFields().getField(9).getLengthDelimitedList())
        .containsExactly(ByteString.copyFromUtf8("new"));
    assertThat(read(input("protobuf", "i INTEGER, added STRING"), after)).isEqualTo("[null,'new']");
    assertThat(
            Arrays.copyOf(
                write(RecordFormat.PROTOBUF, "added STRING, s STRING, i INTEGER", "{}"), 5))
        .isEqualTo(Arrays.copyOf(after, 5));
  }

  @Test
  void aBadRecordIsUnreadableButABadRegistryIsNot() {
    Input input = input("avro", "s STRING");
    byte[] good = avro(AvroRecords.record("{'name':'s','type':'string'}"), "{'s':'text'}");
    Map<byte[], String> bad =
        Map.of(
            "{}".getBytes(UTF_8),
            "does not begin with a zero byte",
            new byte[] {0, 0, 0, 0, 99, 0},
            "schema 99",
            Arrays.copyOf(good, good.length - 1),
            "ends within a field",
            Arrays.copyOf(good, good.length + 1),
            "bytes follow",
            new byte[] {0, 0, 0, 0, 1, -2, -1, -1, -1, 15},
            "ends within a field");
    bad.forEach(
        (bytes, why) ->
            assertThatThrownBy(() -> read(input, bytes))
                .isInstanceOf(UnreadableException.class)
                .hasMessageContaining(why));

    RecordLayout layout = RecordLayout.of(input);
    URI wrongPath = URI.create(registry.url() + "/elsewhere");
    assertThatThrownBy(
            () ->
                new RecordDecoder(
                        layout,
                        new HttpRegistry(
                            List.of(wrongPath), LocalRegistry.USER, LocalRegistry.PASSWORD))
                    .decode(good))
        .isInstanceOf(RegistryException.class)
        .hasMessageContaining("schema-registry.url");
    assertThatThrownBy(
            () ->
                new RecordDecoder(layout, new HttpRegistry(List.of(registry.url()), "key", "wrong"))
                    .decode(good))
        .isInstanceOf(RegistryException.class)
        .hasMessageContaining("schema-registry.password");
    RecordDecoder decoder = new RecordDecoder(layout, registry.client());
    registry.setDown(true);
    assertThatThrownBy(() -> decoder.decode(good))
        .isInstanceOf(RegistryException.class)
        .hasMessageContaining("out of reach");
    registry.setDown(false);
    assertThat(decoder.decode(good).getString(0)).isEqualTo("text");
  }

  @Test
  void turnsToTheNextServerOfARegistry() {
    try (LocalRegistry failing = new LocalRegistry()) {
      failing.setDown(true);
      int id = registry.add("s", "AVRO", "\"string\"");
      assertThat(
              new HttpRegistry(
                      List.of(failing.url(), registry.url()),
                      LocalRegistry.USER,
                      LocalRegistry.PASSWORD)
                  .byId(id))
          .isNotNull();
    }
  }

  private byte[] avro(Schema schema, String value) {
    return AvroRecords.write(registry.add("t-value", "AVRO", schema.toString()), schema, value);
  }

  private static String field(String name, int number, String type) {
    return "field { name: '%s' number: %d %s } ".formatted(name, number, type);
  }

  /**
   * The first message of a descriptor in Protobuf's text format, so that Wire has no part in it.
   */
  private static Descriptor message(String types) throws Exception {
    FileDescriptor[] known = {
      TimestampProto.getDescriptor(), DurationProto.getDescriptor(), WrappersProto.getDescriptor()
    };
    FileDescriptorProto.Builder file =
        TextFormat.parse(types, FileDescriptorProto.class).toBuilder();
    Arrays.stream(known).forEach(dependency -> file.addDependency(dependency.getName()));
    return FileDescriptor.buildFrom(file.build(), known).getMessageTypes().get(0);
  }

  private static byte[] protobuf(int id, byte[] indexes, Descriptor type, String text)
      throws Exception {
    DynamicMessage.Builder message = DynamicMessage.newBuilder(type);
    TextFormat.merge(text, message);
    byte[] data = message.build().toByteArray();
    return ByteBuffer.allocate(5 + indexes.length + data.length)
        .put((byte) 0)
        .putInt(id)
        .put(indexes)
        .put(data)
        .array();
  }

  private static Input input(String format, String columns) {
    String text = "CREATE INPUT STREAM S SCHEMA (%s) PROPERTIES FORMAT = '%s'; SELECT * FROM S;";
    return Compiler.compile(
            ProjectText.of("p", text.formatted(columns, format)),
            Target.CLUSTER,
            TextLimits.DEFAULT)
        .program()
        .inputs()
        .get(0);
  }

  private String read(Input input, byte[] value) {
    return read(input, Message.of(value));
  }

  private String read(Input input, Message message) {
    var row = new RecordDecoder(RecordLayout.of(input), registry.client()).decode(message);
    return new String(new JsonEncoder(input.schema()).encodeValues(row), UTF_8).replace('"', '\'');
  }

  private String values(String columns, String json) {
    return read(input("json", columns), json.replace('\'', '"').getBytes(UTF_8));
  }

  private byte[] write(RecordFormat format, String columns, String json) {
    var schema = input("json", columns).schema();
    return RecordEncoder.of(format, "S", schema, "t", registry.client())
        .encode(new JsonDecoder(schema).decode(json.replace('\'', '"').getBytes(UTF_8)));
  }
}
