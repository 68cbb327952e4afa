package dev.millrace.connectors.record;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.connectors.UnreadableException;
import dev.millrace.connectors.UnwritableException;
import dev.millrace.connectors.field.RecordLayout;
import dev.millrace.connectors.json.DocumentEncoder;
import dev.millrace.connectors.json.JsonDecoder;
import dev.millrace.connectors.json.JsonEncoder;
import dev.millrace.connectors.registry.SchemaRegistry;
import dev.millrace.model.Row;
import dev.millrace.model.plan.Input;
import dev.millrace.model.plan.RecordFormat;
import dev.millrace.parser.TextLimits;
import dev.millrace.planner.Compiler;
import dev.millrace.planner.declare.Target;
import dev.millrace.planner.load.ProjectText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** In JSON here, ' stands for ". */
class RecordDecoderTest {
  @Test
  void findsJsonByPath() {
    Input input =
        input(
            "(a LONG PATH 'o.items[1].n', whole STRING PATH '$.o.items', odd LONG PATH '\"x.y\"', no LONG PATH 'o.items.n', n LONG)");
    assertThat(
            read(
                input,
                value(
                    "{'n':1,'o':{'items':[{'n':2}, {'n':3,'N':4}]},'O':{'items':[0,{'n':5}]},'X.Y':6}")))
        .isEqualTo("[3,'[{\\'n\\':2}, {\\'n\\':3,\\'N\\':4}]',6,null,1]");
    assertThat(read(input, value("{'o':null}"))).isEqualTo("[null,null,null,null,null]");
    assertUnreadable(input, value("{'o':{'items':[0,{'n':'x'}]}}"), "column a");
  }

  @Test
  void originsComeThroughNamedAndInheritedSchemas() {
    Input input =
        compile(
            "CREATE SCHEMA A (id LONG FROM KEY); CREATE SCHEMA B INHERITS A (n LONG PATH 'a.n');"
                + "CREATE INPUT STREAM S SCHEMA B; CREATE WINDOW W SCHEMA B KEEP LAST; INSERT INTO W SELECT * FROM S;");
    assertThat(read(input, new Message(bytes("7"), bytes("{'id':1,'a':{'n':2}}"), Map.of(), 0)))
        .isEqualTo("[7,2]");
  }

  @Test
  void readsKeysHeadersTimestampsAndTombstones() {
    Input input =
        input(
            "(id LONG FROM KEY PATH '[1]', raw BLOB FROM KEY, h INTEGER FROM HEADER 'h', t TIMESTAMP FROM TIMESTAMP, gone BOOLEAN FROM TOMBSTONE, n LONG)"
                + " PROPERTIES TIMESTAMP COLUMN = t, OUT OF ORDER DELAY = 0 SECONDS");
    assertThat(
            read(
                input,
                new Message(
                    bytes("[0,5]"), bytes("{'n':1,'h':9}"), Map.of("h", bytes("3")), 1_500)))
        .isEqualTo("[5,'WzAsNV0=',3,'1970-01-01T00:00:01.500Z',false,1]");
    assertThat(read(input, new Message(null, null, Map.of(), 0)))
        .isEqualTo("[null,null,null,'1970-01-01T00:00:00Z',true,null]");
    assertUnreadable(input, new Message(bytes("oops"), null, Map.of(), 0), "the key: not JSON");
    assertUnreadable(
        input, new Message(null, null, Map.of("h", new byte[] {0, 0, 0, 3}), 0), "the header h");
    assertUnreadable(
        input(
            "(t TIMESTAMP, gone BOOLEAN FROM TOMBSTONE) PROPERTIES TIMESTAMP COLUMN = t, OUT OF ORDER DELAY = 0 SECONDS"),
        new Message(null, null, Map.of(), 0),
        "FROM TIMESTAMP");
  }

  @Test
  void readsCsvByPosition() {
    Input input =
        input("(k STRING FROM KEY, s STRING, e STRING, n LONG) PROPERTIES FORMAT = 'csv'");
    assertThat(read(input, value("' a,b',null,\r\n"))).isEqualTo("[null,' a,b','null',null]");
    assertUnreadable(input, value("a,b"), "takes 3 values");
    assertUnreadable(input, value("a,b,1\nc,d,2"), "a second row");
    assertUnreadable(input, value("'a,b,1"), "not closed");
  }

  @Test
  void readsXmlByNameAndByXPath() {
    Input input =
        input(
            "(id LONG, note STRING, paid BOOLEAN, tax FLOAT, second FLOAT PATH '/order/item[2]/@price', items INTEGER PATH 'count(item)',"
                + " first STRING PATH 'order/item', none STRING PATH 'nothing') PROPERTIES FORMAT = 'xml'");
    assertThat(
            read(
                input,
                value(
                    "<order xmlns='urn:shop' ID='7'><note> a &amp; <![CDATA[<b>]]></note><paid>1</paid><tax/><item price='1'>x</item><item price=' 2.5'/></order>")))
        .isEqualTo("[7,' a & <b>',true,null,2.5,2,'x',null]");
    assertUnreadable(input, value("<a>"), "not XML");
    assertUnreadable(input, value("<a>".repeat(300) + "</a>".repeat(300)), "not XML");
  }

  @Test
  void xmlReadsNoEntities(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("entity"), "its text");
    assertUnreadable(
        input("(s STRING) PROPERTIES FORMAT = 'xml'"),
        value("<!DOCTYPE r [<!ENTITY e SYSTEM '" + file.toUri() + "'>]><r><s>&e;</s></r>"),
        "DOCTYPE");
  }

  @ParameterizedTest
  @EnumSource(names = {"JSON", "CSV", "XML"})
  void readsBackEveryTypeThatItWrites(RecordFormat format) {
    Input input =
        input(
            "(b BOOLEAN, i INTEGER, f FLOAT, s STRING, e STRING, z STRING, t TIMESTAMP, d INTERVAL, x BLOB) PROPERTIES FORMAT = "
                + format);
    Row row =
        new JsonDecoder(input.schema())
            .decode(
                bytes(
                    "{'b':true,'i':-1,'f':1e-9,'s':' <é>&,\\'\\r\\n','e':'','t':'2024-03-04T00:00:00.000001Z','d':'PT1.5S','x':'AP8='}"));
    byte[] written =
        RecordEncoder.of(format, "1 s", input.schema(), "t", SchemaRegistry.NONE).encode(row);
    assertThat(
            new RecordDecoder(RecordLayout.of(input), SchemaRegistry.NONE)
                .decode(written)
                .sameValues(row))
        .isTrue();
  }

  @Test
  void xmlRefusesACharacterThatItCannotHold() {
    Input input = input("(s STRING) PROPERTIES FORMAT = 'xml'");
    assertThatThrownBy(
            () -> new InputEncoder(input, SchemaRegistry.NONE).encode(bytes("{'s':'\\u0000'}")))
        .isInstanceOf(UnwritableException.class)
        .hasMessageContaining("U+0000");
  }

  @Test
  void aRowIsSentSoThatItsStreamReadsItBack() {
    Input input =
        input(
            "(id LONG FROM KEY PATH 'id', t TIMESTAMP PATH 'a.when', n LONG PATH 'a.list[1]') PROPERTIES TIMESTAMP COLUMN = t,"
                + " TIMESTAMP FORMAT = 'dd MMM yyyy', OUT OF ORDER DELAY = 0 SECONDS");
    Row row = new JsonDecoder(input.schema()).decode(bytes("{'id':1,'t':'2024-03-04','n':2}"));
    Message message =
        new InputEncoder(input, SchemaRegistry.NONE)
            .encode(new DocumentEncoder(RecordLayout.of(input)).encode(row));
    assertThat(message.key()).isEqualTo(bytes("{'id':1}"));
    assertThat(read(input, message)).isEqualTo("[1,'2024-03-04T00:00:00Z',2]");
  }

  private static void assertUnreadable(Input input, Message message, String why) {
    assertThatThrownBy(() -> read(input, message))
        .isInstanceOf(UnreadableException.class)
        .hasMessageContaining(why);
  }

  private static Input input(String declaration) {
    return compile("CREATE INPUT STREAM S SCHEMA " + declaration + "; SELECT * FROM S;");
  }

  private static Input compile(String text) {
    return Compiler.compile(ProjectText.of("p", text), Target.CLUSTER, TextLimits.DEFAULT)
        .program()
        .inputs()
        .get(0);
  }

  private static byte[] bytes(String text) {
    return text.replace('\'', '"').getBytes(UTF_8);
  }

  private static Message value(String text) {
    return Message.of(bytes(text));
  }

  private static String read(Input input, Message message) {
    Row row = new RecordDecoder(RecordLayout.of(input), SchemaRegistry.NONE).decode(message);
    return new String(new JsonEncoder(input.schema()).encodeValues(row), UTF_8).replace('"', '\'');
  }
}
