package dev.millrace.planner;

import static dev.millrace.planner.Texts.S;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.model.Type;
import dev.millrace.model.diagnostic.RefusedException;
import dev.millrace.model.plan.Input;
import dev.millrace.model.plan.Program;
import dev.millrace.model.window.Capacity;
import dev.millrace.planner.declare.Target;
import dev.millrace.planner.load.ProjectText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProjectFilesTest {
  private static final String XML =
      """
      <?xml version="1.0" encoding="UTF-8"?>
      <StreamSchema xmlns="http://www.sybase.com/cpx/2004/03/" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance">
        <Columns>
          <Column xsi:type="IntegerColumnType" Name="n"/>
          <Column xsi:type="TimeFieldType" Name="at"/>
          <Column xsi:type="IntervalFieldType" Name="life"/>
        </Columns>
      </StreamSchema>
      """;

  @TempDir Path folder;

  @Test
  void importsAreFoundFromTheirFileAndCountOnce() throws IOException {
    Files.createDirectory(folder.resolve("lib"));
    Files.writeString(
        folder.resolve("lib/a.ccl"),
        "IMPORT './b.ccl'; IMPORT '../main.ccl'; CREATE INPUT STREAM A SCHEMA 'a.ccs';");
    Files.writeString(
        folder.resolve("lib/b.ccl"), "IMPORT 'a.ccl'; CREATE INPUT STREAM B SCHEMA '../b.ccs';");
    Files.writeString(folder.resolve("lib/a.ccs"), XML);
    Files.writeString(folder.resolve("b.ccs"), "CREATE SCHEMA Anything (k VARCHAR(10));");

    ProjectText text =
        Compiler.gather(
            "test",
            "examples/main.ccl",
            S + "IMPORT 'lib/a.ccl'; IMPORT 'lib/b.ccl';",
            folder,
            Map.of());
    List<Input> inputs = Compiler.compile(text, Target.CLUSTER).program().inputs();

    assertThat(text.files())
        .containsOnlyKeys("examples/main.ccl", "lib/a.ccl", "lib/b.ccl", "lib/a.ccs", "b.ccs");
    assertThat(inputs).extracting(Input::name).containsExactly("S", "B", "A");
    assertThat(inputs.get(2).schema().types())
        .containsExactly(Type.INTEGER, Type.TIMESTAMP, Type.INTERVAL);
  }

  @Test
  void compilingReadsNoFile() throws IOException {
    Path file = Files.writeString(folder.resolve("a.ccl"), S);

    assertThatThrownBy(() -> Texts.program("IMPORT '" + file + "'"))
        .isInstanceOf(RefusedException.class)
        .hasMessageContaining("there is no file");
  }

  @Test
  void anErrorNamesItsFile() {
    assertThatThrownBy(() -> compile("IMPORT 'other'", "\nSELECT 1 FROM Nowhere"))
        .hasMessageStartingWith("other:2:15: error");
  }

  @Test
  void aSchemaFileLoadsNoEntity() throws IOException {
    Path columns =
        Files.writeString(folder.resolve("columns.xml"), "<Column Name='n' type='Integer'/>");
    String xml =
        "<!DOCTYPE StreamSchema [<!ENTITY c SYSTEM '%s'>]><StreamSchema><Columns>&c;</Columns></StreamSchema>"
            .formatted(columns.toUri());

    assertThatThrownBy(() -> compile("CREATE INPUT STREAM A SCHEMA 'other'", xml))
        .isInstanceOf(RefusedException.class)
        .hasMessageContaining("not well-formed");
  }

  @Test
  void aSchemaFileWithAnUnknownTypeNamesItsLine() {
    assertThatThrownBy(
            () ->
                compile("CREATE INPUT STREAM A SCHEMA 'other'", XML.replace("TimeField", "Money")))
        .hasMessageContaining("line 5 of other has the unknown type 'MoneyType'");
  }

  @Test
  void aFileThatIsNotTextIsRefused() throws IOException {
    Files.write(folder.resolve("a.ccl"), new byte[] {(byte) 0xFF, (byte) 0xFE});

    assertThatThrownBy(
            () -> Compiler.gather("test", "main.ccl", "IMPORT 'a.ccl'", folder, Map.of()))
        .isInstanceOf(RefusedException.class)
        .hasMessageContaining("not UTF-8");
  }

  @Test
  void aByteOrderMarkAndWindowsLineEndsChangeNothing() {
    String text = S + "-- a comment\nSELECT k\nFROM S;\n";

    assertThat(Texts.program("\uFEFF" + text.replace("\n", "\r\n"))).isEqualTo(Texts.program(text));
    assertThatThrownBy(() -> Texts.program("\uFEFFSELECT 1 FROM T\r\n"))
        .hasMessageContaining("test.ccl:1:15:")
        .hasMessageNotContaining("\r");
  }

  @Test
  void aPassedValueReplacesTheDefault() {
    assertThat(withParameter("SIZE", "7").operators().get(0).sources().get(0).window().capacity())
        .isEqualTo(new Capacity.Rows(15, false));
    assertThatThrownBy(() -> withParameter("size", "many"))
        .hasMessageContainingAll("parameter size", "many");
    assertThatThrownBy(() -> withParameter("sise", "7")).hasMessageContaining("did you mean size?");
  }

  private static Program withParameter(String name, String value) {
    String text =
        S
            + "SELECT SUM(v) FROM S KEEP $twice + 1 ROWS; CREATE PARAMETER INTEGER twice = 2 * $size; CREATE PARAMETER INTEGER size = 1;";
    return Compiler.compile(
            new ProjectText("test", "main", Map.of("main", text), Map.of(name, value)),
            Target.CLUSTER)
        .program();
  }

  private static void compile(String main, String other) {
    Compiler.compile(
        new ProjectText("test", "main", Map.of("main", main, "other", other), Map.of()),
        Target.CLUSTER);
  }
}
