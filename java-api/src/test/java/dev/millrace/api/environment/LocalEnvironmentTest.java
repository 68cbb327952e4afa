package dev.millrace.api.environment;

import static dev.millrace.api.query.Expressions.col;
import static dev.millrace.api.query.Expressions.count;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.millrace.api.query.Keep;
import dev.millrace.api.query.Query;
import dev.millrace.api.query.Sink;
import dev.millrace.api.query.Source;
import dev.millrace.api.query.Watermark;
import dev.millrace.api.query.Window;
import dev.millrace.model.diagnostic.RefusedException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class LocalEnvironmentTest {
  record Car(Instant ts, String road, int speed) {}

  private static final Query CARS = Query.from("cars");

  private final SetClock clock = new SetClock();
  private final Environment env = Environment.local(clock);

  @BeforeEach
  void declare() {
    env.declare(Source.of("cars", Car.class));
  }

  @AfterEach
  void close() {
    env.close();
  }

  @Test
  void eventTimeOrdersRowsWithinTheLatenessAndRejectsTheRest() {
    Project project =
        env.execute(CARS.assignWatermark(Watermark.eventTime("ts", Duration.ofMillis(10))));
    for (int millis : new int[] {100, 95, 120, 105}) {
      env.publish("cars", car(millis));
    }
    assertThat(project.results().available())
        .map(row -> row.as(Car.class))
        .containsExactly(car(95), car(100), car(120));
    assertThat(project.subscribe("errors").available())
        .map(row -> row.getString("reason"))
        .containsExactly("late");
  }

  @Test
  void ingestionTimeFollowsTheClockWithNoFurtherRow() {
    Source timed =
        Source.of("timed", Car.class).watermark(Watermark.eventTime("ts", Duration.ZERO));
    Subscription counts =
        env.execute(
                Query.from(timed)
                    .assignWatermark(Watermark.ingestionTime())
                    .window(Window.tumbling(Duration.ofSeconds(10)))
                    .apply(count()))
            .results();
    clock.now = Instant.ofEpochSecond(51);
    env.publish("timed", car(9), car(1));
    assertThat(counts.available()).isEmpty();
    env.publish("timed", car(5));
    clock.now = Instant.ofEpochSecond(60);
    TimedRow row = counts.poll(Duration.ZERO).orElseThrow();
    assertThat(row.getInstant("start")).isEqualTo(Instant.ofEpochSecond(50));
    assertThat(row.getLong("COUNT")).isEqualTo(3);
  }

  @Test
  void aRegisteredQueryIsAStreamAndRowsReachEveryReader() {
    env.registerInCatalog(CARS.filter(col("speed").gt(50)), "fast");
    Project fast = env.execute(Query.from("FAST").project(col("speed")));
    Project all = env.execute(CARS.project(col("speed")), "all");
    assertThat(env.execute(CARS.project(col("speed")), "all")).isSameAs(all);
    env.publish("cars", car(40), Map.of("speed", 60), "{\"speed\":\n70}");
    assertThat(fast.results().available()).map(row -> row.get("speed")).containsExactly(60, 70);
    assertThat(env.subscribe("all", "Result").available()).hasSize(3);
    assertThat(all.subscribeToNew("Result").available()).isEmpty();
    assertThatThrownBy(() -> env.registerInCatalog(CARS, "fast")).hasMessageContaining("already");
    env.registerInCatalog(Query.from("loop"), "loop");
    assertThatThrownBy(() -> env.execute(Query.from("loop"))).hasMessageContaining("reads itself");
  }

  @Test
  void cclIsDeployedFedAndQueried() {
    env.deploy(
        "stock",
        """
        CREATE INPUT STREAM Items SCHEMA (name STRING, age INTERVAL, tag BLOB);
        CREATE PUBLIC WINDOW Latest KEEP LAST PER name;
        INSERT INTO Latest SELECT * FROM Items;
        """);
    env.publish(
        "items", Map.of("name", "' OR ''='", "age", Duration.ofDays(2), "tag", new byte[] {7}));
    env.publish("items", new ObjectMapper().createObjectNode().put("name", "other"));
    List<Row> rows =
        env.snapshot("stock", "SELECT age, tag FROM Latest WHERE name = ?", "' OR ''='");
    assertThat(rows).hasSize(1);
    assertThat(rows.get(0).getDuration("age")).isEqualTo(Duration.ofDays(2));
    assertThat((byte[]) rows.get(0).get("tag")).containsExactly(7);
    assertThatThrownBy(() -> env.snapshot("stock", "SELECT nme FROM Latest"))
        .isInstanceOf(RefusedException.class);
  }

  @Test
  void aQueryUsesDeclaredCclAndFillsAPublicWindow() {
    env.declare("CREATE INPUT STREAM S SCHEMA (k STRING, n INTEGER) -- no semicolon");
    Project project =
        env.execute(Query.from("S").sink(Sink.window("W", Keep.last().per(col("k")))));
    env.publish("S", Map.of("k", "a", "n", 1), Map.of("k", "a", "n", 2), Map.of("k", "b", "n", 4));
    assertThat(project.snapshot("SELECT SUM(n) AS n FROM W").get(0).getLong("n")).isEqualTo(6);
  }

  @Test
  void noRowIsLostInSilence() {
    assertThatThrownBy(() -> env.publish("cars", car(1))).hasMessageContaining("no running query");
    Project project = env.execute(CARS);
    assertThatThrownBy(() -> env.publish("cars", car(1), Map.of("speed", "fast"), car(2)))
        .hasMessageContainingAll("1 of 3 rows", "row 2", "speed");
    assertThat(project.results().available()).hasSize(2);
    assertThat(project.subscribe("ERRORS").available()).hasSize(1);
    assertThatThrownBy(() -> project.publish("bikes", car(1))).hasMessageContaining("it has cars");
    project.drop();
    assertThatThrownBy(() -> project.publish("cars", car(1))).hasMessageContaining("dropped");
  }

  @Test
  void aReaderOnAnotherThreadGetsEveryRowAndEndsWithTheProject() {
    Project project =
        env.execute(CARS.assignWatermark(Watermark.eventTime("ts", Duration.ofSeconds(1))));
    Subscription results = project.results();
    var read =
        CompletableFuture.supplyAsync(() -> results.stream().map(row -> row.get("speed")).toList());
    IntStream.range(0, 200).forEach(i -> env.publish("cars", car(i ^ 1)));
    project.drop();
    assertThat(read.join()).isEqualTo(IntStream.range(0, 200).boxed().toList());
  }

  private static Car car(int number) {
    return new Car(Instant.ofEpochMilli(number), "A1", number);
  }

  private static final class SetClock extends Clock {
    volatile Instant now = Instant.EPOCH;

    @Override
    public Instant instant() {
      return now;
    }

    @Override
    public ZoneId getZone() {
      return ZoneOffset.UTC;
    }

    @Override
    public Clock withZone(ZoneId zone) {
      return this;
    }
  }
}
