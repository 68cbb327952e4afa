package dev.millrace.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.cli.terminal.Terminal;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunCommandTest {
  private static final String INPUT =
      "CREATE INPUT STREAM S SCHEMA (t TIMESTAMP, k STRING, n INTEGER) "
          + "PROPERTIES TIMESTAMP COLUMN = t, OUT OF ORDER DELAY = 0 SECONDS;";
  private static final String COPY = INPUT + "INSERT INTO Out SELECT k, n FROM S;";
  private static final String SUMS =
      INPUT + "INSERT INTO Sums SELECT SUM(n) AS total FROM S WINDOW TUMBLING (10 SECONDS);";

  @TempDir Path folder;

  @Test
  void printsRowsAsJsonLinesAndNothingElse() {
    assertThat(run(COPY, row(1, "é", 2)))
        .isEqualTo(
            new Invocation(
                0,
                "{\"stream\":\"Out\",\"time\":\"1970-01-01T00:00:01Z\",\"row\":{\"k\":\"é\",\"n\":2}}\n",
                ""));
  }

  @Test
  void onErrorStopEndsTheRunAtTheRecordAndKeepsWhatCameBefore() {
    Invocation run =
        run(
            COPY.replace("0 SECONDS", "0 SECONDS, ON ERROR = STOP"),
            row(1, "a", 1) + "not json\n" + row(2, "b", 2));
    assertThat(run.exitCode()).isEqualTo(1);
    assertThat(run.lines()).singleElement().asString().contains("\"a\"");
    assertThat(run.err()).contains("record 2 of S cannot be read", "ON ERROR = STOP");
  }

  @Test
  void saysThatAnInputIsEmpty() {
    assertThat(run(COPY, "\n")).isEqualTo(new Invocation(0, "", "note: the input of S is empty\n"));
  }

  @Test
  void namesTheLineOfEachRejectedRowAndGoesOn() {
    String rows =
        row(5, "a", 1)
            + "\nnot json\n"
            + row(1, "late", 2)
            + "{\"t\":6000,\"n\":\"x\"}\n"
            + row(7, "b", 3);
    Invocation run = run(COPY, rows);
    assertThat(run.exitCode()).isZero();
    assertThat(run.lines()).hasSize(2);
    assertThat(run.err())
        .contains("<stdin>:3: unreadable", "<stdin>:4: late", "<stdin>:5: unreadable")
        .contains("3 rows rejected (2 unreadable, 1 late)");
    assertThat(run(COPY, rows, "--strict").exitCode()).isEqualTo(1);
    assertThat(run(COPY, rows, "--output", "errors").lines()).hasSize(3);
  }

  @Test
  void summarisesManyErrorsAndExplainsAFileThatIsNotJsonLines() {
    Invocation run = run(COPY, "oops\n".repeat(1_000));
    assertThat(run.err()).contains("1,000 rows rejected", "millrace infer").hasLineCount(7);
  }

  @Test
  void aLineOverTheLimitIsRejectedByTheLimitsName() throws IOException {
    Path settings = Files.writeString(folder.resolve("limits"), "record-bytes=40");
    Invocation run =
        run(COPY, row(1, "x".repeat(50), 1) + row(2, "a", 2), "--config", settings.toString());
    assertThat(run.lines()).hasSize(1);
    assertThat(run.err()).contains("<stdin>:1:", "record-bytes");
  }

  @Test
  void theClockStopsAtTheLastRowUnlessItIsMovedOn() {
    String rows = row(1, "a", 1) + row(12, "a", 2);
    Invocation stopped = run(SUMS, rows);
    assertThat(stopped.lines()).hasSize(1);
    assertThat(stopped.err()).contains("pending in Sums", "1970-01-01T00:00:20Z", "--drain");
    assertThat(run(SUMS, rows, "--until", "1970-01-01T00:00:19Z").lines()).hasSize(1);
    assertThat(run(SUMS, rows, "--until", "1970-01-01T00:00:20Z").lines()).hasSize(2);
    assertThat(run(SUMS, rows, "--drain")).isEqualTo(run(SUMS, rows, "--until", "1970-01-02"));
  }

  @Test
  void stampsRowsThatHaveNoTimeAndSaysSoOnlyIfItMatters() {
    String untimed = "CREATE INPUT STREAM S SCHEMA (n INTEGER); SELECT SUM(n) FROM S ";
    Invocation counted = run(untimed + "KEEP 2 ROWS", "{\"n\":1}\n{\"n\":2}");
    assertThat(counted.out()).contains("00:00:00Z", "00:00:00.001Z");
    assertThat(counted.err()).isEmpty();
    assertThat(run(untimed + "KEEP 2 SECONDS", "{\"n\":1}").err()).contains("1 ms apart");
  }

  @Test
  void mergesInputsByTimeAndReadsTheFilesOfOneInTurn() throws IOException {
    String program =
        INPUT
            + INPUT.replace(" S ", " R ")
            + "INSERT INTO Out SELECT n FROM S; INSERT INTO Out SELECT n FROM R;";
    Path first = gzip("first.gz", row(2, "r", 2));
    Path second = Files.writeString(folder.resolve("second"), row(4, "r", 4) + "oops\n");
    Invocation run =
        run(
            program,
            row(1, "s", 1) + row(3, "s", 3),
            "--input",
            "r=" + first,
            "--input",
            "R=" + second,
            "--format",
            "csv");
    assertThat(run.lines().stream().map(line -> line.split(",", -1)[1]))
        .containsExactly("n", "1", "2", "3", "4");
    assertThat(run.err()).contains(second + ":2: unreadable");
  }

  @Test
  void aGzipFileThatIsCutShortFails() throws IOException {
    Path file = gzip("rows.gz", rows(5_000));
    byte[] whole = Files.readAllBytes(file);
    Files.write(file, Arrays.copyOf(whole, whole.length / 2));
    Invocation run = Invocation.of("run", "-e", COPY, "--input", "S=" + file);
    assertThat(run.exitCode()).isEqualTo(1);
    assertThat(run.err()).contains("rows.gz", "cut short");
  }

  @Test
  void answersAQueryFromStateThatHasOutgrownTheHeapCache() throws IOException {
    Path settings = Files.writeString(folder.resolve("small"), "cache-bytes=1MB");
    String program =
        INPUT
            + "CREATE PUBLIC WINDOW W SCHEMA (k STRING, n INTEGER) KEEP LAST PER k; INSERT INTO W SELECT k, n FROM S;";
    Invocation run =
        run(
            program,
            rows(60_000),
            "--config",
            settings.toString(),
            "--query",
            "SELECT COUNT(*) AS keys, SUM(n) AS total FROM W");
    assertThat(run).isEqualTo(new Invocation(0, "{\"keys\":60000,\"total\":1799970000}\n", ""));
  }

  @Test
  void showsATableOnATerminalWithControlCharactersEscaped() {
    String rows = row(1, "\\u001b[2J\\u009b\\n", 5) + "{\"t\":2000,\"n\":123}";
    assertThat(Invocation.onTerminal(rows, "run", "-e", COPY, "--input", "S=-").lines())
        .containsExactly(
            "Out",
            "row_time              k                    n",
            "────────────────────  ─────────────────  ───",
            "1970-01-01T00:00:01Z  \\u001b[2J\\u009b\\n    5",
            "1970-01-01T00:00:02Z  NULL               123");
    for (String format : new String[] {"json", "csv"}) {
      assertThat(
              Invocation.onTerminal(rows, "run", "-e", COPY, "--input", "S=-", "--format", format)
                  .out())
          .contains("[2J")
          .doesNotContain("\u001b", "\u009b");
    }
  }

  @Test
  void csvTellsNullFromEmptyAndQuotesWhatItMust() {
    assertThat(
            run(COPY, row(1, "a,\\\"b", 1) + row(1, "", 2) + "{\"t\":1000}", "--format", "csv")
                .lines())
        .containsExactly(
            "row_time,k,n",
            "1970-01-01T00:00:01Z,\"a,\"\"b\",1",
            "1970-01-01T00:00:01Z,\"\",2",
            "1970-01-01T00:00:01Z,,");
  }

  @Test
  void printsResultsBeforeItWaitsForMoreInput() {
    var out = new ByteArrayOutputStream();
    var seenWhileWaiting = new StringBuilder();
    InputStream slow =
        new SequenceInputStream(
            new ByteArrayInputStream((row(1, "a", 1) + row(2, "b", 2)).getBytes(UTF_8)),
            new InputStream() {
              @Override
              public int read() {
                // Stays quiet until the result shows. The patience only ends a failed test.
                for (int waits = 0; waits < 3_000 && out.size() == 0; waits++) {
                  LockSupport.parkNanos(10_000_000);
                }
                seenWhileWaiting.append(out.toString(UTF_8));
                return -1;
              }

              @Override
              public int read(byte[] into, int offset, int length) {
                return read();
              }
            });
    Main.run(
        new Terminal(slow, out, OutputStream.nullOutputStream(), false, Map.of()),
        "run",
        "-e",
        COPY,
        "--input",
        "S=-");
    assertThat(seenWhileWaiting).contains("\"k\":\"a\"");
  }

  @Test
  void stopsQuietlyOnAClosedPipe() throws IOException {
    Pipe pipe = Pipe.open();
    pipe.source().close();
    var in = new ByteArrayInputStream(rows(200_000).getBytes(UTF_8));
    var err = new ByteArrayOutputStream();
    try (OutputStream closed = Channels.newOutputStream(pipe.sink())) {
      assertThat(
              Main.run(
                  new Terminal(in, closed, err, false, Map.of()),
                  "run",
                  "-e",
                  COPY,
                  "--input",
                  "S=-"))
          .isZero();
    }
    assertThat(err.toString(UTF_8)).isEmpty();
    assertThat(in.available()).isPositive();
  }

  private static Invocation run(String program, String stdin, String... more) {
    return Invocation.piped(
        stdin,
        Stream.concat(Stream.of("run", "-e", program, "--input", "S=-"), Stream.of(more))
            .toArray(String[]::new));
  }

  private static String row(int second, String key, int number) {
    return "{\"t\":%d,\"k\":\"%s\",\"n\":%d}\n".formatted(second * 1_000L, key, number);
  }

  private static String rows(int count) {
    return IntStream.range(0, count)
        .mapToObj(i -> row(i, "key" + i, i))
        .collect(Collectors.joining());
  }

  private Path gzip(String name, String text) throws IOException {
    try (var out = new GZIPOutputStream(Files.newOutputStream(folder.resolve(name)))) {
      out.write(text.getBytes(UTF_8));
    }
    return folder.resolve(name);
  }
}
