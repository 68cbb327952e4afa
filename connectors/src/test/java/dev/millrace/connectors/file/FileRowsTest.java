package dev.millrace.connectors.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.connectors.field.RecordLayout;
import dev.millrace.connectors.json.JsonEncoder;
import dev.millrace.model.Column;
import dev.millrace.model.Row;
import dev.millrace.model.Schema;
import dev.millrace.model.Type;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** In these texts and results, ' stands for ". */
class FileRowsTest {
  private static final String COLUMNS =
      "day TIMESTAMP, city_name STRING, price FLOAT, n INTEGER, ok BOOLEAN";
  private static final String CLEAN =
      "day,city_name,price,n,ok\n2024-03-04,Zürich €,1234.5,1200,true\n2024-03-15,,-2.25,,false\n";
  private static final List<String> ROWS =
      List.of(
          "['2024-03-04T00:00:00Z','Zürich €',1234.5,1200,true]",
          "['2024-03-15T00:00:00Z',null,-2.25,null,false]");
  private static final int LIMIT = 300;

  private final List<String> notes = new ArrayList<>();

  @ParameterizedTest
  @ValueSource(
      strings = {
        CLEAN,
        "\uFEFFday,city_name,price,n,ok\r\n2024-03-04,Zürich €,1234.5,1200,true\r\n2024-03-15,,-2.25,,false",
        "day,city_name,price,n,ok\r2024-03-04,Zürich €,1234.5,1200,true\r  \r,,,,\r2024-03-15,,-2.25,,false\r,,,,\r",
        "Sales, by day;;\n\nDay;City Name;PRICE;N;OK\n04.03.2024;Zürich €;1.234,5;1.200;WAHR\n15.03.2024;;-2,25;;FALSCH\n",
        "sep=;\nday;city_name;n;price;ok;\n04/03/2024;Zürich €;1.200;1\u00A0234,50;Yes;\n15/03/2024;NULL;n/a;\u22122,25;no;\n",
        "ok\tn\textra\tprice\tcity_name\tday\n1\t1,200\t'x\t1,234.5\tZürich €\t3/4/2024 12:00 AM\n0\t\\N\ty\t(2.25)\t\\N\t3/15/24\n",
        "'day','city_name','price','n','ok'\n'4 Mar 2024','Zürich €','1,234.5','1200.0','T'\n'March 15, 2024','','2.25-','','F'\n",
        "day , city_name , price, n, ok\n2024/03/04,  Zürich € , 1.2345e3, １２００, 'true' \n15-Mar-24, , -2.25, NaN, off\n",
        "day|city_name|price|n|ok\n2024-03-04T05:30+05:30|Zürich €|1234.5|1200|true\nday|city_name|price|n|ok\n2024.03.15||-2.25||false\n",
        "[{'day':'2024-03-04','city_name':'Zürich €','price':1234.5,'n':1200,'ok':true},{'day':'2024-03-15','price':-2.25,'ok':false},]",
        "{\r\n  'day': '2024-03-04',\r\n  'x': [\r\n{'y': '}'}\r\n], 'city_name': 'Zürich €', 'price': 1234.5, 'n': 1200, 'ok': true\r\n}{'day':'2024-03-15','price':-2.25,'ok':false}",
        "{'day':'2024-03-04','city_name':'Zürich €','price':1234.5,'n':1200,'ok':true}\r{'day':'2024-03-15','price':-2.25,'ok':false}\r"
      })
  void aFileAsPeopleSaveItGivesTheRowsOfACleanOne(String text) throws IOException {
    assertThat(read(text.contains("{") ? "in.json" : "in.CSV", COLUMNS, text)).isEqualTo(ROWS);
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-16", "x-UTF-16LE-BOM", "UTF-16LE", "UTF-16BE", "windows-1252"})
  void readsTheEncodingsOfWindows(String encoding) throws IOException {
    assertThat(read("in.txt", COLUMNS, CLEAN.getBytes(Charset.forName(encoding)))).isEqualTo(ROWS);
    assertThat(String.join("", notes).contains("--encoding"))
        .isEqualTo(encoding.equals("windows-1252"));
  }

  @Test
  void oneDamagedByteInUtf8CostsOneRow() throws IOException {
    byte[] text = "s\né\n?\nü\n".getBytes(UTF_8);
    text[5] = (byte) 0xE9;
    assertThat(read("in.csv", "s STRING", text))
        .containsExactly("['é']", "3: value 1 is not UTF-8", "['ü']");
    assertThat(
            read("in.csv", "s STRING", "s\nЯ".getBytes("windows-1251"), "encoding", "windows-1251"))
        .containsExactly("['Я']");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "t TIMESTAMP | t/03-04-2024 | line 2 | date-order | dmy | ['2024-04-03T00:00:00Z']",
        "t TIMESTAMP | t/03-04-2024 | 03-04-2024 | date-order | mdy | ['2024-03-04T00:00:00Z']",
        "t TIMESTAMP | t/45355.5 | line 2 | numeric-dates | spreadsheet | ['2024-03-04T12:00:00Z']",
        "t TIMESTAMP | t/45355 | line 2 | numeric-dates | epoch | ['1970-01-01T00:00:45.355Z']",
        "f FLOAT | f;x/1.234;a | line 2 | decimal | comma | [1234.0]",
        "f FLOAT | f;x/1,234;a | 1.234 with --decimal comma | decimal | comma | [1.234]",
        "a LONG, b LONG | a,c/1,2 | no column b | missing-columns | null | [1,null]",
        "a LONG, b LONG | 1;2 | line 1 | header | none | [1,2]"
      })
  void whatIsAmbiguousStopsWithTheOptionThatSettlesIt(
      String columns, String lines, String cause, String option, String value, String row)
      throws IOException {
    String text = lines.replace('/', '\n');
    assertThatThrownBy(() -> read("in.csv", columns, text))
        .isInstanceOf(FileException.class)
        .hasMessageContainingAll(cause, "--" + option + " " + value);
    assertThat(read("in.csv", columns, text, option, value)).containsExactly(row);
  }

  @Test
  void aValueThatContradictsTheFileIsRejected() throws IOException {
    assertThat(
            read(
                "in.csv",
                "f FLOAT, t TIMESTAMP",
                "f;t\n1,5;13/01/2024\n2.5;\n;01/14/2024\n3;30/02/2024"))
        .satisfiesExactly(
            row -> assertThat(row).isEqualTo("[1.5,'2024-01-13T00:00:00Z']"),
            row -> assertThat(row).contains("3: column f", "--decimal point"),
            row -> assertThat(row).contains("4: column t", "--date-order mdy"),
            row -> assertThat(row).contains("5: column t", "no date"));
    assertThat(read("in.csv", "n INTEGER", "n,x\n2.125,a").get(0)).contains("cannot hold 2.125");
  }

  @Test
  void aUnitOrATrailingCommaIsRejectedRatherThanMended() throws IOException {
    assertThat(read("in.csv", "f FLOAT", "f\n2.5 kg").get(0)).contains("2: column f", "2.5 kg");
    assertThat(read("in.json", "f FLOAT", "{'f':1,}").get(0)).contains("1: not JSON");
  }

  @Test
  void whatIsAssumedGetsANote() throws IOException {
    assertThat(read("in.tsv", "f FLOAT, t TIMESTAMP", "Title\nf\tt\n1.125\t1709546400\nN/A\t"))
        .containsExactly("[1.125,'1970-01-20T18:52:26.400Z']", "[null,null]");
    assertThat(String.join("\n", notes))
        .contains(
            "header is on line 2",
            "--decimal comma",
            "TIMESTAMP FORMAT = 'seconds'",
            "N/A is read as NULL");
    read("in.json", "n LONG", "{'data':[{'n':1}]}");
    assertThat(notes).last().asString().contains("none of the stream's columns");
  }

  @Test
  void textStaysAsItIs() throws IOException {
    assertThat(
            read(
                "in.csv",
                "a STRING, b STRING",
                "a,b\nNA,007\n'',' x '\n'NULL',5' pipe\n'two\r\nlines','say ''hi'''\n"))
        .containsExactly(
            "['NA','007']",
            "['',' x ']",
            "['NULL','5\\' pipe']",
            "['two\\r\\nlines','say \\'hi\\'']");
    assertThat(read("in.csv", "a STRING, b STRING", "a,b\n NULL ,NA", "null", "NA"))
        .containsExactly("[' NULL ',null]");
    assertThat(notes).singleElement().asString().contains("--spaces trim");
    assertThat(read("in.csv", "a STRING", "a\n x ", "spaces", "trim")).containsExactly("['x']");
  }

  @Test
  void aBadRowOfCsvCostsOnlyItself() throws IOException {
    String text =
        "s,n\n'open,1\nb,2\n'c',3\nd\ne,f,5\n'g\n',x\n"
            + "h".repeat(2 * LIMIT)
            + "\n'never closed,7\ni,8\nTotal,13\n";
    assertThat(read("in.csv", "s STRING, n LONG", text).stream().map(row -> "%.22s".formatted(row)))
        .containsExactly(
            "2: a quoted value is n",
            "['b',2]",
            "['c',3]",
            "5: it has 1 value, but",
            "6: it has 3 values, bu",
            "7: column n (LONG) can",
            "9: the line is longer ",
            "10: a quoted value is ",
            "['i',8]",
            "12: the last row is he");
    assertThat(read("in.csv", "s STRING", "s\ntotal\ntotal"))
        .containsExactly("['total']", "['total']");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"{'n':", "{'n':'a", "{'n':[1,", "{\n 'n': 1", "[1]", "// remark", "```json"})
  void brokenJsonNeverSwallowsTheNextObject(String broken) throws IOException {
    List<String> rows =
        read("in.json", "n LONG", broken + "\n{'n':1}\n{'n':2}\n" + broken + "\n{\n 'n':3\n}");
    assertThat(rows)
        .hasSize(5)
        .filteredOn(row -> row.startsWith("["))
        .containsExactly("[1]", "[2]", "[3]");
  }

  @Test
  void anArrayIsReadAnElementAtATime() throws IOException {
    String text =
        "[{'n':1}, 7, {'s':'"
            + "}".repeat(3 * LIMIT)
            + "'}, "
            + "{'n':2},".repeat(LIMIT)
            + "\n{'n':3}";
    List<String> rows = read("in.json", "n LONG", text);
    assertThat(rows).hasSize(LIMIT + 5).startsWith("[1]").contains("[3]");
    assertThat(rows.stream().filter(row -> !row.startsWith("[")))
        .satisfiesExactly(
            row -> assertThat(row).contains("1: a record must be one JSON object"),
            row -> assertThat(row).contains("record-bytes"),
            row -> assertThat(row).contains("2: the array has no closing"));
  }

  @Test
  void refusesWhatIsNoTable() {
    assertThatThrownBy(() -> read("in.csv", "a LONG", "PK\u0003\u0004"))
        .hasMessageContaining("save the sheet as CSV");
    assertThatThrownBy(() -> read("in.csv", "a LONG", "a,a\n1,2"))
        .hasMessageContaining("two columns named a");
  }

  @ParameterizedTest
  @ValueSource(strings = {"in.csv", "in.tsv", "in.json"})
  void readsBackWhatItWrites(String name) throws IOException {
    Schema schema = schema("s STRING, f FLOAT");
    FileEncoder encoder = FileEncoder.of(FileFormat.ofName(name), schema, false);
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    file.writeBytes(encoder.header());
    List<String> expected = new ArrayList<>();
    for (String text : new String[] {null, "", " a ", "NULL", "\\N", "a,b\t\"c\"\r\n", "=1"}) {
      Row row = new Row(2);
      row.setObject(0, text);
      row.setDouble(1, -1.125);
      file.writeBytes(encoder.line(row));
      expected.add(show(schema, row));
    }
    assertThat(read(name, "s STRING, f FLOAT", file.toByteArray())).isEqualTo(expected);
  }

  private List<String> read(String name, String columns, String text, String... options)
      throws IOException {
    return read(name, columns, text.replace('\'', '"').getBytes(UTF_8), options);
  }

  private List<String> read(String name, String columns, byte[] bytes, String... options)
      throws IOException {
    FileOptions given = FileOptions.DEFAULT;
    for (int i = 0; i < options.length; i += 2) {
      given = given.with(options[i], options[i + 1]);
    }
    Schema schema = schema(columns);
    List<String> rows = new ArrayList<>();
    try (FileRows file =
        FileRows.open(
            new ByteArrayInputStream(bytes),
            name,
            RecordLayout.of(schema),
            given,
            LIMIT,
            notes::add)) {
      for (FileRecord record = file.next(); record != null; record = file.next()) {
        rows.add(
            record.row() == null
                ? record.line() + ": " + record.problem()
                : show(schema, record.row()));
      }
    }
    return rows;
  }

  private static String show(Schema schema, Row row) {
    return new String(new JsonEncoder(schema).encodeValues(row), UTF_8).replace('"', '\'');
  }

  private static Schema schema(String columns) {
    return new Schema(
        Stream.of(columns.split(", ", -1))
            .map(column -> column.split(" ", -1))
            .map(words -> new Column(words[0], Type.valueOf(words[1])))
            .toList());
  }
}
