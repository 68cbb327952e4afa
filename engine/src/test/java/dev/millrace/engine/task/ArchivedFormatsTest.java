package dev.millrace.engine.task;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.engine.database.Databases;
import dev.millrace.engine.time.HintBoard;
import dev.millrace.model.Limits;
import dev.millrace.model.Micros;
import dev.millrace.model.Row;
import dev.millrace.model.Type;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.plan.Plan;
import dev.millrace.model.plan.Program;
import dev.millrace.planner.Compiler;
import dev.millrace.planner.declare.Target;
import dev.millrace.planner.format.PlanFormat;
import dev.millrace.planner.load.ProjectText;
import dev.millrace.planner.stage.Layout;
import dev.millrace.planner.stage.Replan;
import dev.millrace.planner.stage.Stager;
import dev.millrace.planner.stage.StateChange;
import dev.millrace.state.CacheBudget;
import dev.millrace.state.store.ByteRanges;
import dev.millrace.state.store.MemoryStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * What a release has stored must run under every later one. Each folder of {@code formats} has a
 * program, its plan, the stores of its tasks in mid-run, the frames then under way, and the rows
 * that are still to come. {@code -Dformats.archive=NAME} writes a folder for this release.
 */
class ArchivedFormatsTest {
  private static final Path ARCHIVES = Path.of("src/test/resources/formats");
  private static final int ROWS = 60;
  private static final long SECOND = Micros.PER_SECOND;
  private static final String PROGRAM =
      """
      CREATE INPUT STREAM S SCHEMA (ts TIMESTAMP, k STRING, j INTEGER, v FLOAT)
        PROPERTIES TIMESTAMP COLUMN = ts, OUT OF ORDER DELAY = 3 SECONDS;
      AGGREGATE running(v INT) : LONG {
        TABLE s(t LONG) AS VALUES (0);
        INITIALIZE: ITERATE: { UPDATE s SET t = t + v; INSERT INTO RETURN SELECT t FROM s; }
      };
      CREATE VARIABLE FLOAT top = 0;
      ON S WHEN v > top SET top = v;
      CREATE PUBLIC WINDOW Latest SCHEMA (k STRING, v FLOAT) KEEP LAST PER k INSERT REMOVED INTO Gone;
      INSERT INTO Latest SELECT k, v FROM S WHERE j <> 1;
      ON S WHEN j = 3 DELETE FROM Latest WHERE Latest.k = S.k;
      INSERT INTO Joined SELECT S.k, L.v, top FROM S, Latest L WHERE S.k = L.k;
      INSERT INTO Recent SELECT k, AVG(v), MIN(v) FROM S KEEP 3 ROWS GROUP BY k;
      INSERT INTO Moving SELECT j, MEDIAN(v), COUNT(DISTINCT k) FROM S KEEP 10 SECONDS GROUP BY j OUTPUT EVERY 4 SECONDS;
      INSERT INTO Bars SELECT k, SUM(v) FROM S WINDOW TUMBLING (20 SECONDS) GROUP BY k;
      INSERT INTO Framed SELECT k, SUM(j) OVER (PARTITION BY k ROWS 2 PRECEDING) FROM S;
      INSERT INTO Pairs SELECT A.v AS a, B.v AS b FROM S A, S B MATCHING [5 SECONDS: A, B] ON A.k = B.k;
      INSERT INTO Rising SELECT k, A.v AS a, C.v AS c FROM S AS (A, B, C) PARTITION BY k WHERE C.v > A.v;
      INSERT INTO Spells SELECT A.v AS a, C.v AS c FROM S AS (A, *B, C) WITHIN 12 SECONDS WHERE B.j <> 0 OR B.k <> 'k1';
      INSERT INTO Panes SELECT k, MAX(v) FROM S WINDOW SLIDING (20 SECONDS, 5 SECONDS) GROUP BY k;
      INSERT INTO Visits SELECT j, COUNT(*) FROM S WINDOW SESSION (6 SECONDS) GROUP BY j;
      INSERT INTO Totals SELECT k, running(j) FROM S GROUP BY k;
      """;

  @BeforeAll
  static void archiveIfAsked() throws IOException {
    String name = System.getProperty("formats.archive");
    if (name == null) {
      return;
    }
    Path folder = Files.createDirectories(ARCHIVES.resolve(name));
    Plan plan = Stager.plan(compile(PROGRAM), Layout.of(2));
    Run run = new Run(plan, List.of(), List.of());
    run.begin();
    Files.writeString(folder.resolve("program.ccl"), PROGRAM);
    Files.writeString(folder.resolve("plan.json"), PlanFormat.write(plan) + "\n");
    Files.write(folder.resolve("state.txt"), run.state());
    Files.write(folder.resolve("frames.txt"), run.frames);
    // From the tasks as they are, not as they would be restored.
    Files.write(folder.resolve("rows.txt"), run.finish());
  }

  static Stream<Path> archives() throws IOException {
    try (Stream<Path> folders = Files.list(ARCHIVES)) {
      return folders.sorted().toList().stream();
    }
  }

  @ParameterizedTest
  @MethodSource("archives")
  void aRunGoesOnFromItsStateAndFrames(Path folder) throws IOException {
    List<String> frames = Files.readAllLines(folder.resolve("frames.txt"));
    List<String> rows = Files.readAllLines(folder.resolve("rows.txt"));
    assertThat(frames).isNotEmpty();
    assertThat(rows).hasSizeGreaterThan(ROWS);

    assertThat(
            new Run(plan(folder), Files.readAllLines(folder.resolve("state.txt")), frames).finish())
        .isEqualTo(rows);
  }

  @ParameterizedTest
  @MethodSource("archives")
  void theSameTextKeepsAllItsState(Path folder) throws IOException {
    Replan replan =
        Replan.of(compile(Files.readString(folder.resolve("program.ccl"))), Map.of(), plan(folder));

    assertThat(replan.changes())
        .isNotEmpty()
        .allMatch(change -> change.kind() == StateChange.Kind.KEPT);
  }

  private static Plan plan(Path folder) throws IOException {
    return PlanFormat.read(Files.readString(folder.resolve("plan.json")));
  }

  private static Program compile(String text) {
    return Compiler.compile(ProjectText.of("archived", text), Target.CLUSTER).program();
  }

  /**
   * The tasks of a plan. A line of state or frames has a stage and a task, and then bytes in
   * base64.
   */
  private static final class Run implements TaskOutput {
    final Deque<String> frames;
    private final Plan plan;
    private final Map<String, MemoryStore> stores = new TreeMap<>();
    private final Map<String, Task> tasks = new TreeMap<>();
    private final List<String> rows = new ArrayList<>();

    Run(Plan plan, List<String> state, List<String> frames) {
      this.plan = plan;
      this.frames = new ArrayDeque<>(frames);
      for (String line : state) {
        String[] words = line.split(" ", -1);
        store(words[0])
            .put(Base64.getDecoder().decode(words[1]), Base64.getDecoder().decode(words[2]));
      }
      HintBoard hints = new HintBoard(plan);
      for (int stage = 0; stage < plan.stages().size(); stage++) {
        for (int task = 0; task < plan.stages().get(stage).tasks(); task++) {
          TaskSetup setup =
              new TaskSetup(
                  plan,
                  stage,
                  task,
                  store(stage + "/" + task),
                  new CacheBudget(1 << 24),
                  Limits.DEFAULT,
                  Databases.NONE,
                  this,
                  Handover.NONE);
          tasks.put(
              stage + "/" + task,
              stage == 0 ? new InputTask(setup, hints, 0, 0) : new ExchangeTask(setup));
        }
      }
    }

    /** Leaves rows waiting for their delay, frames waiting for a mark, and frames under way. */
    void begin() {
      feed(0, 0, 40);
      feed(1, 0, 25);
      deliver();
      feed(1, 25, 35);
      tasks.values().forEach(Task::save);
      rows.clear();
    }

    List<String> finish() {
      feed(0, 40, ROWS);
      feed(1, 35, ROWS);
      for (String partition : List.of("0/0", "0/1")) {
        ((InputTask) tasks.get(partition)).moveClock(2 * ROWS * SECOND);
        work(tasks.get(partition));
      }
      deliver();
      return rows.stream().sorted().toList();
    }

    List<String> state() {
      List<String> lines = new ArrayList<>();
      stores.forEach(
          (task, store) -> {
            try (ByteRanges.Cursor all = store.scan(new byte[0], new byte[] {2})) {
              while (all.next()) {
                lines.add(
                    task
                        + " "
                        + Base64.getEncoder().encodeToString(all.key())
                        + " "
                        + Base64.getEncoder().encodeToString(all.value()));
              }
            }
          });
      return lines;
    }

    @Override
    public void frame(int stage, int task, byte[] frame) {
      frames.add(stage + "/" + task + " " + Base64.getEncoder().encodeToString(frame));
    }

    @Override
    public Writer writer(Operator.Sink sink) {
      List<Type> types = plan.program().channel(sink.source().channel()).schema().types();
      return row -> {
        rows.add(
            sink.source().channel()
                + " "
                + row.time()
                + " "
                + IntStream.range(0, types.size())
                    .mapToObj(column -> row.boxed(column, types.get(column)))
                    .toList());
        return null;
      };
    }

    @Override
    public void error(Row row) {
      throw new AssertionError(row.getString(3));
    }

    private MemoryStore store(String task) {
      return stores.computeIfAbsent(task, key -> new MemoryStore());
    }

    /** Row n is stamped n seconds, and is in the partition n % 2. */
    private void feed(int partition, int from, int to) {
      InputTask task = (InputTask) tasks.get("0/" + partition);
      task.begin(Long.MAX_VALUE, Budget.UNLIMITED);
      IntStream.range(from, to)
          .filter(n -> n % 2 == partition)
          .forEach(
              n -> {
                Row row = new Row(4);
                row.setLong(0, n * SECOND);
                row.setObject(1, "k" + n % 3);
                row.setLong(2, n % 5);
                row.setDouble(3, n * 7 % 11 + n / 4.0);
                row.setTime(n * SECOND);
                task.offer(row, new Numbered(n, n * SECOND, null));
              });
      work(task);
    }

    private void deliver() {
      while (!frames.isEmpty()) {
        String[] words = frames.remove().split(" ", -1);
        ((ExchangeTask) tasks.get(words[0])).receive(Base64.getDecoder().decode(words[1]));
        work(tasks.get(words[0]));
      }
    }

    private static void work(Task task) {
      task.advance(Budget.UNLIMITED);
      task.send();
    }
  }

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Numbered(long offset, long time, byte[] payload) implements InputRecord {}
}
