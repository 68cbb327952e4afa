package example;

import static dev.millrace.api.query.Expressions.avg;
import static dev.millrace.api.query.Expressions.col;
import static dev.millrace.api.query.Expressions.count;

import dev.millrace.api.environment.Environment;
import dev.millrace.api.environment.Project;
import dev.millrace.api.environment.Subscription;
import dev.millrace.api.query.Query;
import dev.millrace.api.query.Source;
import dev.millrace.api.query.TimeWindow;
import dev.millrace.api.query.Watermark;
import dev.millrace.api.query.Window;
import java.time.Duration;
import java.time.Instant;

/**
 * Names the roads to close: those that have a jam and bad air in the same minute. The rows are made
 * up. With no argument it runs in this process, and with a URL on that node.
 *
 * <pre>mvn -q compile exec:java [-Dexec.args=http://127.0.0.1:8470]</pre>
 */
public final class TrafficBan {
  record Car(Instant time, String road, int speed) {}

  record Air(Instant time, String road, double dust) {}

  record Ban(Instant start, String road, long cars, double speed, double dust) {}

  private static final Instant MORNING = Instant.parse("2025-03-03T08:00:00Z");

  private TrafficBan() {}

  public static void main(String[] args) {
    try (Environment env = args.length == 0 ? Environment.local() : Environment.connect(args[0])) {
      Watermark time = Watermark.eventTime("time", Duration.ofSeconds(30));
      env.declare(Source.of("cars", Car.class).watermark(time));
      env.declare(Source.of("air", Air.class).watermark(time));

      TimeWindow minute = Window.tumbling(Duration.ofMinutes(1));
      env.registerInCatalog(
          Query.from("cars")
              .window(minute)
              .byKey(col("road"))
              .apply(count().as("cars"), avg(col("speed")).as("speed"))
              .filter(col("cars").ge(3).and(col("speed").lt(20))),
          "jams");
      Query bans =
          Query.from("jams")
              .andWith(Query.from("air").filter(col("dust").gt(50)))
              .where(col("road"))
              .equalsTo(col("road"))
              .window(minute)
              .project(col("start"), col("jams", "road"), col("cars"), col("speed"), col("dust"));
      System.out.println(env.toCcl(bans));

      Project project = env.execute(bans);
      env.publish(
          "cars",
          new Car(at(35), "Mill Lane", 12),
          new Car(at(40), "Ring Road", 70),
          new Car(at(38), "Mill Lane", 9),
          new Car(at(55), "Mill Lane", 15));
      env.publish("air", new Air(at(45), "Mill Lane", 81.5), new Air(at(50), "Ring Road", 64));
      env.advanceClock(at(60));

      try (Subscription results = project.results()) {
        results
            .take(1, Duration.ofSeconds(60))
            .forEach(row -> System.out.println(row.as(Ban.class)));
      }
      project.drop();
    }
  }

  private static Instant at(int seconds) {
    return MORNING.plusSeconds(seconds);
  }
}
