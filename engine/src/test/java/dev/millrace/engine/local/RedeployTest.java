package dev.millrace.engine.local;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.engine.local.RunOptions.Restarts;
import dev.millrace.model.Row;
import dev.millrace.model.Type;
import dev.millrace.model.plan.Plan;
import dev.millrace.model.plan.Program;
import dev.millrace.planner.Compiler;
import dev.millrace.planner.declare.Target;
import dev.millrace.planner.load.ProjectText;
import dev.millrace.planner.stage.Layout;
import dev.millrace.planner.stage.Replan;
import dev.millrace.planner.stage.Stager;
import dev.millrace.planner.stage.StateChange;
import dev.millrace.state.store.ByteRanges;
import dev.millrace.state.store.MemoryStore;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** What a redeploy keeps, on three partitions, with every task rebuilt after each of its steps. */
class RedeployTest {
  private static final String S =
      "CREATE INPUT STREAM S SCHEMA (ts TIMESTAMP, k LONG, v LONG) PROPERTIES TIMESTAMP COLUMN = ts, OUT OF ORDER DELAY = 0 SECONDS;";
  private static final String SUMS =
      "INSERT INTO Sums SELECT k, SUM(v) FROM S KEEP 3 ROWS GROUP BY k;";
  private static final String W =
      "CREATE WINDOW W SCHEMA (k LONG, v LONG) KEEP 10 SECONDS; INSERT INTO W SELECT k, v FROM S;";

  private final List<String> published = new ArrayList<>();
  private final List<MemoryStore> stores = new ArrayList<>();
  private Plan plan;
  private LocalRun run;

  @Test
  void orderAliasesAndCommentsAreNoChange() {
    deploy(S + SUMS + W);
    assertThat(
            redeploy(
                S
                    + W
                    + "-- moved\n INSERT INTO Sums SELECT T.k, SUM(T.v) FROM S AS T KEEP 3 ROWS GROUP BY T.k;"))
        .allMatch(change -> change.startsWith("KEPT"));
  }

  @Test
  void aChangedStatementOrFunctionStartsEmptyEvenIfItWasThereOnceBefore() {
    String text =
        S
            + "CREATE FUNCTION f(n LONG) RETURNS LONG RETURN n * %d; END FUNCTION; INSERT INTO Sums SELECT k, SUM(f(v)) FROM S GROUP BY k;";
    deploy(text.formatted(1));
    send(1, 7, 1);
    assertThat(redeploy(text.formatted(10))).contains("LOST statement into Sums (changed)");
    send(2, 7, 2);
    redeploy(text.formatted(1));
    send(3, 7, 4);
    assertThat(published).containsExactly("Sums 1 [7, 1]", "Sums 2 [7, 20]", "Sums 3 [7, 4]");
  }

  @Test
  void aRowStampedLikeTheLastOneBeforeTheCutIsNotLate() {
    deploy(S + SUMS);
    send(5, 7, 1);
    redeploy(S + "INSERT INTO Begun VALUES (1, 1) OUTPUT AT STARTUP;" + SUMS);
    send(5, 7, 2);
    assertThat(published)
        .containsExactlyInAnyOrder("Sums 5 [7, 1]", "Begun 5 [1, 1]", "Sums 5 [7, 3]");
  }

  @Test
  void aNewReaderOfANamedWindowStartsFromItsRowsAndSeesThemExpire() {
    deploy(S + W);
    send(1, 7, 1);
    send(2, 8, 2);
    assertThat(
            redeploy(
                S
                    + W
                    + "INSERT INTO Total SELECT COUNT(*), SUM(v) FROM W; INSERT INTO Share SELECT v, (SELECT MAX(v) FROM W) FROM S;"))
        .contains(
            "KEPT window W",
            "NEW statement into Total (starts from the rows of its named windows)");
    assertThat(published).isEmpty();
    send(3, 9, 0);
    run.heartbeat(11_000_000);
    run.settle();
    assertThat(published)
        .containsExactlyInAnyOrder("Total 3 [3, 3]", "Share 3 [0, 2]", "Total 11 [2, 2]");
  }

  @Test
  void aWindowKeepsItsRowsWhenItGainsAnEditButNotAnotherPolicy() {
    String total = "INSERT INTO Total SELECT COUNT(*), SUM(v) FROM W;";
    deploy(S + W + total);
    send(1, 7, 1);
    send(2, 8, 2);
    assertThat(redeploy(S + "ON S DELETE FROM W WHERE W.k = S.v;" + W + total))
        .noneMatch(change -> change.startsWith("LOST"));
    send(3, 9, 7);
    assertThat(published).endsWith("Total 3 [1, 2]", "Total 3 [2, 9]");
    assertThat(redeploy(S + W.replace("10", "20") + total)).contains("LOST window W (changed)");
    send(4, 9, 5);
    assertThat(published).endsWith("Total 4 [1, 5]");
  }

  @Test
  void aNewReaderOfAVariableStartsFromItsValue() {
    String variable = S + "CREATE VARIABLE LONG top = 0; ON S WHEN v > top SET top = v;";
    deploy(variable);
    send(1, 7, 5);
    assertThat(redeploy(variable + "INSERT INTO Seen SELECT v, top FROM S;"))
        .contains("KEPT statement that sets top");
    send(2, 7, 1);
    assertThat(published).containsExactly("Seen 2 [1, 5]");
  }

  @Test
  void readersThatShareAWindowKeepItAsTheyComeAndGoAndTheStreamGainsColumns() {
    String most = SUMS.replace("Sums", "Most").replace("SUM(", "MAX(");
    deploy(S + SUMS + most);
    send(1, 7, 9);
    redeploy(S + SUMS.replace("Sums", "Least").replace("SUM(", "MIN(") + most);
    send(2, 7, 10);
    String wide = S.replace("v LONG", "v LONG, a INT, b INT, c INT, d INT, e INT, f INT, g STRING");
    assertThat(redeploy(wide + most)).contains("KEPT statement into Most");
    send(3, 7, 1);
    send(4, 7, 2);
    send(5, 7, 3);
    assertThat(published)
        .contains("Least 2 [7, 10]")
        .endsWith("Most 3 [7, 10]", "Most 4 [7, 10]", "Most 5 [7, 3]");
    assertThat(redeploy(wide.replace("a INT", "a STRING") + most))
        .contains("LOST statement into Most (the columns of its source have changed)");
  }

  @Test
  void rowsThatWaitForTheirDelayOutliveTheCut() {
    String delayed = S.replace("= 0 SECONDS", "= 5 SECONDS");
    deploy(delayed + SUMS);
    offer(10, 7, 1);
    run.flow();
    redeploy(
        "CREATE INPUT STREAM T SCHEMA (ts TIMESTAMP) PROPERTIES TIMESTAMP COLUMN = ts, OUT OF ORDER DELAY = 0 SECONDS;"
            + delayed.replace("v LONG", "v LONG, w LONG")
            + SUMS
            + "INSERT INTO Pairs SELECT v, w FROM S;");
    run.settle();
    assertThat(published).containsExactlyInAnyOrder("Sums 10 [7, 1]", "Pairs 10 [1, null]");
  }

  @Test
  void stateThatTheProducerHadSplitIsLostWhenItsTopicGainsPartitions() {
    String text = S.replace("PROPERTIES", "PROPERTIES PARTITIONED BY = 'k',") + SUMS + W;
    deploy(text);
    assertThat(Replan.of(compile(text), Map.of("S", 4), plan).losses())
        .extracting(StateChange::subject)
        .containsExactly("statement into Sums");
  }

  @Test
  void theStateOfARemovedStatementIsDeleted() {
    String other = "INSERT INTO Counts SELECT k, COUNT(*) FROM S WHERE v < 0 GROUP BY k;";
    deploy(S + SUMS + other);
    LongStream.range(0, 3_000).forEach(key -> offer(1, key, 1));
    run.settle();
    run.commit();
    assertThat(storedKeys()).isGreaterThan(3_000);
    redeploy(S + other);
    run.settle();
    run.commit();
    assertThat(storedKeys()).isLessThan(100);
  }

  private void deploy(String text) {
    plan = Stager.plan(compile(text), Layout.of(3));
    RunOptions options =
        RunOptions.PLAIN
            .restarting(Restarts.ALWAYS)
            .storedIn(
                () -> {
                  stores.add(new MemoryStore());
                  return stores.get(stores.size() - 1);
                },
                RunOptions.PLAIN.cacheBytes());
    run =
        new LocalRun(
            plan,
            options,
            (stream, row) ->
                published.add(
                    "%s %d [%s, %s]"
                        .formatted(
                            stream,
                            row.time() / 1_000_000,
                            row.boxed(0, Type.LONG),
                            row.boxed(1, Type.LONG))));
  }

  private List<String> redeploy(String text) {
    Replan replan = Replan.of(compile(text), Map.of(), plan);
    plan = replan.plan();
    run = run.redeploy(plan);
    return replan.changes().stream().map(change -> change.kind() + " " + change.text()).toList();
  }

  private void send(long second, long key, long value) {
    offer(second, key, value);
    run.settle();
  }

  private void offer(long second, long key, long value) {
    Row row = new Row(plan.program().inputs().get(0).schema().size());
    row.setLong(0, second * 1_000_000);
    row.setLong(1, key);
    row.setLong(2, value);
    row.setTime(second * 1_000_000);
    run.offer(0, run.partitionOf(0, row), row, null);
  }

  private long storedKeys() {
    long keys = 0;
    for (MemoryStore store : stores) {
      try (ByteRanges.Cursor all = store.scan(new byte[0], new byte[] {2})) {
        while (all.next()) {
          keys++;
        }
      }
    }
    return keys;
  }

  private static Program compile(String text) {
    return Compiler.compile(ProjectText.of("test", text), Target.CLUSTER).program();
  }
}
