package dev.millrace.integration;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.api.DeployRequest;
import dev.millrace.api.Deployed;
import dev.millrace.model.plan.Plan;
import dev.millrace.model.plan.Stage;
import dev.millrace.planner.explain.Explanation;
import dev.millrace.server.folder.Folders;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Exactly once, through SIGKILL and the loss of all local state. */
class CrashIT {
  /** Every result depends on the order and the number of the rows before it. */
  private static final String PROGRAM =
      """
      CREATE INPUT STREAM Trades SCHEMA (ts TIMESTAMP, id INTEGER, symbol STRING, broker STRING, volume INTEGER)
        PROPERTIES TIMESTAMP COLUMN = ts, OUT OF ORDER DELAY = 0 SECONDS, MAXIMUM DELAY = 1 MINUTE;
      INSERT INTO Running SELECT id, symbol, broker, SUM(volume) AS total FROM Trades GROUP BY symbol;
      INSERT INTO Recent SELECT id, broker, SUM(total) AS recent FROM Running KEEP 3 ROWS GROUP BY broker;
      INSERT INTO Seconds SELECT WINDOW_START AS start, broker, SUM(total) AS total
        FROM Running WINDOW TUMBLING (1 SECOND) GROUP BY broker;
      AGGREGATE tally(key INTEGER, amount INTEGER) : LONG {
        TABLE totals(k INTEGER, total LONG) BTREE(k);
        INITIALIZE: ITERATE: {
          UPDATE totals SET total = total + amount WHERE k = key;
          INSERT INTO totals VALUES (key, amount) WHERE SQLCODE > 0;
          INSERT INTO RETURN SELECT total + (SELECT COUNT(*) FROM totals WHERE k > key AND k < key + 4) FROM totals WHERE k = key;
        }
      };
      WINDOW AGGREGATE moving(amount INTEGER) : LONG {
        TABLE state(total LONG) AS VALUES (0);
        INITIALIZE: ITERATE: { UPDATE state SET total = total + amount; INSERT INTO RETURN SELECT total FROM state; }
        EXPIRE: { UPDATE state SET total = total - oldest(amount); }
      };
      INSERT INTO Tallies SELECT id, tally(id % 997, total) AS tally FROM Running GROUP BY broker;
      INSERT INTO Moving SELECT id, moving(total) OVER (PARTITION BY broker ROWS 299 PRECEDING) AS total FROM Running;
      """;

  private static final int KILLS = 3;
  private static final int KILLED_STATUS = 128 + 9;
  private static final int ROWS_BETWEEN_KILLS = 10_000;
  private static final int MOST_ROWS = 1_000_000;

  /** Its id is also its time, in milliseconds. */
  private record Trade(int id, String symbol, String broker, int volume) {
    static Trade number(int id) {
      SplittableRandom random = new SplittableRandom(id);
      return new Trade(id, "s" + random.nextInt(500), "b" + random.nextInt(20), random.nextInt(99));
    }

    String json() {
      return "{\"ts\":%d,\"id\":%d,\"symbol\":\"%s\",\"broker\":\"%s\",\"volume\":%d}"
          .formatted(id, id, symbol, broker, volume);
    }
  }

  /** How things stood: the rows sent just before a kill, and the output's ends just after it. */
  private record Kill(int sent, Map<Integer, Long> outputEnds) {}

  private final TestKafka kafka = TestKafka.shared();
  private final String name = TestKafka.uniqueName("crash");
  private final AtomicInteger sent = new AtomicInteger();
  private final AtomicBoolean feeding = new AtomicBoolean(true);
  private int newestSeen = -1;

  @Test
  void everyRowIsSeenExactlyOnceAfterThreeKills(@TempDir Path folder) throws Exception {
    List<Kill> kills = new ArrayList<>();
    FutureTask<Void> feeder = new FutureTask<>(this::feed);
    try (NodeProcess node = NodeProcess.start(folder)) {
      assertTwoExchangesInARow(node.client().deploy(name, DeployRequest.of(PROGRAM)));
      new Thread(feeder).start();
      try (var results = kafka.consumer(name + ".Recent", "read_committed")) {
        int sentAtLastKill = 0;
        for (int kill = 1; kill <= KILLS; kill++) {
          awaitResultOf(sentAtLastKill + ROWS_BETWEEN_KILLS, results);
          sentAtLastKill = sent.get();
          assertThat(node.kill()).isEqualTo(KILLED_STATUS);
          kills.add(new Kill(sentAtLastKill, kafka.ends(name + ".Recent")));
          if (kill == 2) {
            assertThat(node.stateFolder()).isNotEmptyDirectory();
            Folders.delete(node.stateFolder());
          }
          node.restart();
        }
        feeding.set(false);
        feeder.get();
        kafka.heartbeat(name + ".Trades", Instant.ofEpochMilli(sent.get() + 1_000L));
        Eventually.await("the last slice to close", () -> clockHasPassedAllRows(node));
      }
      assertThat(node.client().status(name).inputs().get(0).read()).isEqualTo(sent.get());
    } finally {
      feeding.set(false);
    }
    assertEveryRowOnce();
    assertTablesOfAggregatesAreExact();
    assertKillsFellInMidStream(kills);
  }

  private void assertTwoExchangesInARow(Deployed deployed) {
    Plan plan = TestProject.plan(name, PROGRAM);
    List<Stage> exchanges = plan.stages().stream().filter(stage -> stage.feed() == null).toList();

    assertThat(deployed.explanation()).isEqualTo(Explanation.of(plan).text());
    assertThat(exchanges).extracting(Stage::tasks).containsExactly(4, 4);
    assertThat(exchanges.get(0).routes()).isNotEmpty();
  }

  /** About 5,000 rows a second, whether the node is up or not. */
  private Void feed() throws InterruptedException {
    try (Sender sender = kafka.sender()) {
      for (int id = 0; feeding.get() && id < MOST_ROWS; id++) {
        sender.send(name + ".Trades", id % TestProject.PARTITIONS, Trade.number(id).json());
        if (id % 100 == 99) {
          sender.flush();
          Thread.sleep(15);
        }
        sent.set(id + 1);
      }
    }
    return null;
  }

  private void awaitResultOf(int id, KafkaConsumer<byte[], byte[]> results)
      throws InterruptedException {
    Eventually.await(
        "the result of row " + id,
        () -> {
          for (var record : results.poll(Duration.ofMillis(20))) {
            newestSeen = Math.max(newestSeen, (int) record.timestamp());
          }
          return newestSeen >= id;
        });
  }

  private boolean clockHasPassedAllRows(NodeProcess node) {
    var status = node.client().status(name);
    return status.tasks() == status.plannedTasks()
        && status.clock() != null
        && Instant.parse(status.clock()).toEpochMilli() >= sent.get() + 1_000L;
  }

  private void assertEveryRowOnce() {
    List<String> running = new ArrayList<>();
    List<String> recent = new ArrayList<>();
    Map<String, Long> totals = new HashMap<>();
    Map<String, Deque<Long>> lastThree = new HashMap<>();
    Map<String, Long> seconds = new HashMap<>();
    for (int id = 0; id < sent.get(); id++) {
      Trade trade = Trade.number(id);
      long total = totals.merge(trade.symbol(), (long) trade.volume(), Long::sum);
      Deque<Long> last = lastThree.computeIfAbsent(trade.broker(), broker -> new ArrayDeque<>());
      last.addLast(total);
      if (last.size() > 3) {
        last.removeFirst();
      }
      running.add(id + " " + id + " " + trade.symbol() + " " + trade.broker() + " " + total);
      recent.add(id + " " + id + " " + trade.broker() + " " + last.stream().reduce(0L, Long::sum));
      int second = id / 1_000;
      String slice = (second * 1_000 + 999) + " " + Instant.ofEpochSecond(second);
      seconds.merge(slice + " " + trade.broker(), total, Long::sum);
    }
    assertPublished("Running", running);
    assertPublished("Recent", recent);
    assertPublished(
        "Seconds", seconds.entrySet().stream().map(e -> e.getKey() + " " + e.getValue()).toList());
    assertPublished("ERRORS", List.of());
  }

  /** Each broker's table and frame are large enough to lie in pages. */
  private void assertTablesOfAggregatesAreExact() {
    List<String> tallies = new ArrayList<>();
    List<String> moving = new ArrayList<>();
    Map<String, Long> totals = new HashMap<>();
    Map<String, TreeMap<Integer, Long>> tables = new HashMap<>();
    Map<String, Deque<Long>> frames = new HashMap<>();
    for (int id = 0; id < sent.get(); id++) {
      Trade trade = Trade.number(id);
      long total = totals.merge(trade.symbol(), (long) trade.volume(), Long::sum);
      TreeMap<Integer, Long> table =
          tables.computeIfAbsent(trade.broker(), broker -> new TreeMap<>());
      int key = id % 997;
      tallies.add(
          id
              + " "
              + id
              + " "
              + (table.merge(key, total, Long::sum) + table.subMap(key + 1, key + 4).size()));
      Deque<Long> frame = frames.computeIfAbsent(trade.broker(), broker -> new ArrayDeque<>());
      frame.addLast(total);
      if (frame.size() > 300) {
        frame.removeFirst();
      }
      moving.add(id + " " + id + " " + frame.stream().mapToLong(Long::longValue).sum());
    }
    assertPublished("Tallies", tallies);
    assertPublished("Moving", moving);
  }

  /** Rows are spelled as their timestamp and their values. */
  private void assertPublished(String stream, List<String> expected) {
    Map<String, Integer> surplus = new HashMap<>();
    expected.forEach(row -> surplus.merge(row, -1, Integer::sum));
    kafka.readCommitted(name + "." + stream, row -> surplus.merge(spell(row), 1, Integer::sum));
    surplus.values().removeIf(count -> count == 0);

    assertThat(surplus.entrySet().stream().limit(10))
        .as("some of the %d rows that %s lacks (-1) or should not have", surplus.size(), stream)
        .isEmpty();
  }

  private static String spell(ConsumerRecord<byte[], byte[]> record) {
    StringBuilder text = new StringBuilder().append(record.timestamp());
    for (JsonNode value : TestKafka.json(record)) {
      text.append(' ').append(value.asText());
    }
    return text.toString();
  }

  /** Each life of the node committed results, and died with rows still to answer. */
  private void assertKillsFellInMidStream(List<Kill> kills) {
    int[] answered = new int[kills.size()];
    kafka.readCommitted(
        name + ".Recent",
        record -> {
          for (int i = 0; i < answered.length; i++) {
            answered[i] +=
                record.offset() < kills.get(i).outputEnds().get(record.partition()) ? 1 : 0;
          }
        });
    for (int i = 0; i < answered.length; i++) {
      assertThat(answered[i])
          .as("results committed before kill %d", i + 1)
          .isStrictlyBetween(i == 0 ? 0 : answered[i - 1], kills.get(i).sent());
    }
  }
}
