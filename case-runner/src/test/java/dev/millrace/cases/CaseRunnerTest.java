package dev.millrace.cases;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The runner must fail what is wrong, and say where. A script's first line is line 7. */
class CaseRunnerTest {
  private static final String PROGRAM =
      """
      CREATE INPUT STREAM S SCHEMA (k STRING, v FLOAT);
      === the case
      CREATE PUBLIC WINDOW W SCHEMA (k STRING, v FLOAT) KEEP ALL;
      INSERT INTO W SELECT k, v FROM S;
      INSERT INTO Out SELECT k, v FROM S;
      ---
      """;

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          1 > S ["a", 1]; 1 < Out ["a", 2]                        | 8  | actual:   ["a",1.0]
          1 > S ["a", 1]; 1 < Out ["a", 1.00000001]               | 8  | Out differs at 1
          1 > S ["a", 1]; 1 < Out ["a", "1"]                      | 8  | Out differs at 1
          1 > S ["1", 1]; 1 < Out [1, 1]                          | 8  | Out differs at 1
          1 > S ["a", 0]; 1 < Out ["a", null]                     | 8  | Out differs at 1
          1 > S ["a", null]; 1 < Out ["a", 0]                     | 8  | Out differs at 1
          2 > S ["a", 1]; 1.999 < Out ["a", 1]                    | 8  | such a row came at 2
          1 > S ["a", 1]; 1 < Out ["a", 1]; 1 < Out ["a", 1]      | 9  | actual:   no such row
          1 > S ["a", 1]; 1 > S ["a", 1]; 1 < Out ["a", 1]        | 9  | expected: no such row
          1 > S ["a", 1]; 1 < Out ["a", 1]; 2 > S ["b", 1]        | 8  | Out differs at 2
          1 > S ["a", 1]; @ silent Out                            | 8  | Out differs at 1
          1 > S ["a", "x"]; @ silent ERRORS                       | 8  | unreadable
          1 > S ["a", 1]; ? SELECT k FROM W                       | 8  | actual:   ["a"]
          1 > S ["a", 1]; ? SELECT k FROM W; = ["a"]; = ["b"]     | 10 | expected: ["b"]
          1 > S ["a", 1]; 2 > S ["b", 1]; ? SELECT k FROM W ORDER BY k; = ["b"]; = ["a"] | 10 | row 1
          ? SELECT nothing FROM W                                 | 7  | the query was refused
          ? SELECT k FROM W; ! k                                  | 8  | it was accepted
          ? SELECT nothing FROM W; ! zebra                        | 8  | does not say 'zebra'
          ! anything                                              | 7  | it was accepted
          1 > S ["a", 1]; 5 .                                     | 2  | expects nothing
          1 > S ["a"]; @ silent Out                               | 7  | S has 2 columns: k, v
          1 < Out ["a", 1, 2]                                     | 7  | the line has 3 values
          1 > T ["a", 1]; @ silent Out                            | 7  | T is not an INPUT stream
          1 < W ["a", 1]                                          | 7  | W is not an OUTPUT stream
          @ silent Uot                                            | 7  | the program has Out
          1 < Out ["a", 1]; @ silent Out                          | 8  | cannot be silent
          1 > S [*, 1]; @ silent Out                              | 7  | expected rows only
          soon > S ["a", 1]                                       | 7  | 'soon' is not a time
          1 > S ['a', 1]                                          | 7  | not a JSON value
          1 > S ["a", 1                                           | 7  | lack their ]
          1 > S ["a", ]                                           | 7  | value 2 is missing
          1 > S ["a", 1] 2                                        | 7  | only a comment
          1 S ["a", 1]                                            | 7  | cannot read this line
          = [1]                                                   | 7  | must follow a ? line
          @ partitions 2                                          | 7  | unknown directive
          ! word; 1 < Out ["a", 1]                                | 7  | cannot have results
          """)
  void failsAWrongOrMalformedCase(String script, int line, String message) throws IOException {
    List<String> report = run(PROGRAM + script.replace(';', '\n'));

    assertThat(report.get(0)).endsWith("test.cclt:" + line + ": the case");
    assertThat(String.join("\n", report)).contains(message).endsWith("\n0 passed, 1 failed");
  }

  @Test
  void goesOnAfterAFailureAndKeepsTheFilesLineNumbersInDiagnostics() throws IOException {
    List<String> report =
        run(
            PROGRAM
                + """
                @ silent Out
                === no divider
                === refused
                SELECT missing FROM S;
                ---
                @ silent Result
                """);

    assertThat(String.join("\n", report))
        .contains("test.cclt:8: no divider", "test.cclt:10:8")
        .endsWith("\n1 passed, 2 failed");
  }

  @Test
  void doesNotTakeTheQuotedProgramForTheMessage() throws IOException {
    assertThat(run("=== c\nSELECT zebra FROM Nowhere;\n---\n! SELECT zebra"))
        .endsWith("0 passed, 1 failed");
  }

  @Test
  void failsPathsThatHoldNoCase() throws IOException {
    List<String> report = new ArrayList<>();
    Path empty = Files.createDirectory(folder.resolve("empty"));
    Path bare = Files.writeString(folder.resolve("bare.cclt"), "-- nothing yet");

    Tally tally = runner().run(List.of(empty, bare, folder.resolve("absent")), report::add);

    assertThat(tally).isEqualTo(new Tally(0, 3));
    assertThat(String.join("\n", report)).contains("no .cclt file", "no case", "no such file");
  }

  private List<String> run(String text) throws IOException {
    Files.writeString(folder.resolve("test.cclt"), text);
    List<String> report = new ArrayList<>();
    runner().run(List.of(folder), report::add);
    return report;
  }

  private static CaseRunner runner() {
    return new CaseRunner(new LocalHost(1, false, 0));
  }
}
