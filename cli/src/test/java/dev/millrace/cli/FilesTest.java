package dev.millrace.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.cli.terminal.Terminal;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code infer}, and what {@code run} does with files. */
class FilesTest {
  @TempDir Path folder;

  @Test
  void infersAStreamFromCsvThatThenRuns() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("shop_sales.csv"),
            """
            Sales report

            Sold At;from;Price (€);zip;n;big;ok;born;empty
            03/04/2024 10:00:30;a;1.234,5;01234;1;5000000000;yes;1980-01-01;
            03/04/2024 10:00:00;b;2,5;12345;n/a;1;no;1970-01-01;
            13/04/2024 10:00:00;c;3;99999;3;2;no;1990-01-01;
            """);
    Invocation infer = Invocation.of("infer", file.toString());
    assertThat(infer.out())
        .isEqualTo(
            """
            -- From 3 rows.
            CREATE INPUT STREAM ShopSales SCHEMA (
                Sold_At TIMESTAMP,
                `from` STRING,
                `Price (€)` FLOAT,
                zip STRING,
                n INTEGER,
                big LONG,
                ok BOOLEAN,
                born TIMESTAMP,
                empty STRING  -- no row has a value
            ) PROPERTIES TIMESTAMP COLUMN = Sold_At, OUT OF ORDER DELAY = 30 SECONDS;
            -- 1 row came after a later one; the delay covers the furthest behind.
            """);
    assertThat(copy(infer.out(), "ShopSales", file))
        .hasSize(4)
        .contains(
            "2024-04-03T10:00:30Z,2024-04-03T10:00:30Z,a,1234.5,01234,1,5000000000,true,1980-01-01T00:00:00Z,");
  }

  @Test
  void infersPathsAndEpochTimesFromJson() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("events"),
            """
            [{"ts": 1709546400, "user": null, "tags": [1], "id": "17", "x": 1},
             {"ts": 1709546401, "user": {"id": 5, "first name": "Ada"}, "X": 2.5}]
            """);
    Invocation infer = Invocation.of("infer", file.toString(), "--name", "E");
    assertThat(infer.out())
        .contains(
            "ts TIMESTAMP",
            "id STRING",
            "user_id INTEGER PATH 'user.id'",
            "PATH 'user.\"first name\"'",
            "TIMESTAMP FORMAT = 'seconds'")
        .doesNotContain("user STRING");
    assertThat(copy(infer.out(), "E", file))
        .last()
        .asString()
        .startsWith("2024-03-04T10:00:01Z")
        .endsWith(",2.5,5,Ada");
  }

  @Test
  void inferLeavesOutATotalAndLetsOneColumnSettleAnother() {
    Invocation infer =
        Invocation.piped(
            "s;a;b;f;n\nx;03/04/2024;13/04/2024;2,5;1.200\nTotal;;;2,5;1.200\n", "infer", "-");
    assertThat(infer.out()).contains("From 1 row", "n INTEGER", "TIMESTAMP COLUMN = a");
    assertThat(infer.err()).contains("line 3", "a sum");
  }

  @Test
  void inferDoesNotGuess() {
    assertThat(Invocation.piped("day,n\n03/04/2024,1\n", "infer", "-").err())
        .contains("03/04/2024", "--date-order");
    assertThat(Invocation.piped("a,1\nb,2\n", "infer", "-").err())
        .contains("line 1", "--header none");
    assertThat(Invocation.piped("a,1\nb,2\n", "infer", "-", "--header", "none").out())
        .contains("col1 STRING", "col2 INTEGER");
    assertThat(Invocation.piped("", "infer", "-").exitCode()).isEqualTo(1);
    assertThat(Invocation.piped("", "infer", "-", "--decimal", "dot").exitCode()).isEqualTo(2);
  }

  @Test
  void inferNamesTheFewRowsThatDoNotFit() {
    assertThat(Invocation.piped("n,s\n" + "1,a\n".repeat(200) + "#REF!,a\n", "infer", "-").out())
        .contains(
            "n INTEGER,  -- rows whose value is no INTEGER will be rejected: 1, the first on line 202");
  }

  @Test
  void aStreamOfCsvTakesAFileWithoutAHeader() {
    String program =
        "CREATE INPUT STREAM S SCHEMA (n LONG, s STRING) PROPERTIES FORMAT = 'csv'; SELECT * FROM S";
    Invocation run = Invocation.piped("1,a\n2,b\n", "run", "-e", program, "--input", "S=-");
    assertThat(run.lines()).hasSize(2).first().asString().contains("{\"n\":1,\"s\":\"a\"}");
    assertThat(run.err()).contains("by position");
  }

  @Test
  void rejectedRecordsOfOneLineAreToldApart() {
    Invocation run =
        Invocation.piped(
            "[{\"n\":1},{\"n\":\"x\"}]",
            "run",
            "-e",
            "CREATE INPUT STREAM S SCHEMA (n LONG); SELECT n FROM S",
            "--input",
            "S=-");
    assertThat(run.err()).contains("<stdin>, record 2: unreadable");
  }

  @Test
  void theSpreadsheetFormatDefusesFormulasAndKeepsNumbers() {
    Invocation run =
        Invocation.piped(
            "s,n\n=1+1,-1\n\" @x\",2\n\"a;=2\",3\n",
            "run",
            "-e",
            "CREATE INPUT STREAM S SCHEMA (s STRING, n LONG); SELECT s AS `-s`, n FROM S",
            "--input",
            "S=-",
            "--format",
            "spreadsheet");
    assertThat(run.out())
        .startsWith("\uFEFFrow_time,'-s,n\n")
        .contains("Z,'=1+1,-1\n", "Z,' @x,2\n", "Z,\"a;=2\",3\n");
  }

  @Test
  void aLargeFileShowsABarOnlyToAPerson() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("large.csv"), "s,x\n" + ("a," + "b".repeat(997) + "\n").repeat(5_000));
    String[] run = {
      "run",
      "-e",
      "CREATE INPUT STREAM S SCHEMA (s STRING); SELECT s FROM S WHERE FALSE",
      "--input",
      "S=" + file
    };
    var err = new ByteArrayOutputStream();
    Main.run(
        new Terminal(
                InputStream.nullInputStream(),
                OutputStream.nullOutputStream(),
                err,
                false,
                Map.of())
            .withProgress(),
        run);
    assertThat(err.toString(UTF_8)).contains("large.csv", "% of 5 MB").endsWith("\r\u001b[K");
    assertThat(Invocation.of(run).err()).isEmpty();
  }

  private static List<String> copy(String declaration, String stream, Path file) {
    Invocation run =
        Invocation.of(
            "run",
            "-e",
            declaration + "SELECT * FROM " + stream,
            "--input",
            stream + "=" + file,
            "--strict",
            "--format",
            "csv");
    assertThat(run.exitCode()).as(run.err()).isZero();
    return run.lines();
  }
}
