package dev.millrace.api.query;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.environment.Environment;
import dev.millrace.api.environment.Project;
import dev.millrace.api.environment.TimedRow;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Collectors;

/** Runs a query locally on the event-time streams A, B, C and D, each of (ts, id, n). */
final class Streams {
  static final Query A = Query.from("A");
  static final Query B = Query.from("B");
  static final Query C = Query.from("C");
  static final Query D = Query.from("D");

  record Event(Instant ts, int id, int n) {}

  private Streams() {}

  static Duration seconds(long count) {
    return Duration.ofSeconds(count);
  }

  static Environment environment() {
    Environment env = Environment.local();
    for (String name : List.of("A", "B", "C", "D")) {
      env.declare(Source.of(name, Event.class).watermark(Watermark.eventTime("ts", Duration.ZERO)));
    }
    return env;
  }

  /** Each input is {@code stream second id n}. Each result is its values, with times in seconds. */
  static List<String> run(Query query, String... inputs) {
    return rows(query, inputs).stream().map(Streams::show).toList();
  }

  static List<TimedRow> rows(Query query, String... inputs) {
    try (Environment env = environment()) {
      Project project = env.execute(query);
      for (String input : inputs) {
        String[] parts = input.split(" ", -1);
        Instant time = Instant.ofEpochSecond(Long.parseLong(parts[1]));
        project.publish(
            parts[0], new Event(time, Integer.parseInt(parts[2]), Integer.parseInt(parts[3])));
      }
      project.advanceClock(Instant.ofEpochSecond(1000));
      assertThat(project.subscribe("ERRORS").available()).isEmpty();
      return project.results().available();
    }
  }

  static String show(TimedRow row) {
    return row.values().values().stream()
        .map(value -> String.valueOf(value instanceof Instant at ? at.getEpochSecond() : value))
        .collect(Collectors.joining(" "));
  }
}
