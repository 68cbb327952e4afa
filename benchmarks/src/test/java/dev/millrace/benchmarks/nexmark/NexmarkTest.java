package dev.millrace.benchmarks.nexmark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.engine.local.LocalRun;
import dev.millrace.engine.local.RunOptions;
import dev.millrace.model.ErrorStream;
import dev.millrace.model.Row;
import dev.millrace.model.Schema;
import dev.millrace.model.plan.Input;
import dev.millrace.model.plan.Program;
import dev.millrace.planner.Compiler;
import dev.millrace.planner.declare.Target;
import dev.millrace.planner.stage.Layout;
import dev.millrace.planner.stage.Stager;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every query against the plain computation. {@code -Dnexmark.events=N} sets how many events. */
class NexmarkTest {
  private static final int COUNT = Integer.getInteger("nexmark.events", 2_500);

  /** Slow enough for many slices, and for no two events to share a timestamp. */
  private static final Events SOURCE = new Events(1, 50);

  private static final List<Event> EVENTS = SOURCE.first(COUNT).toList();
  private static final Answers ANSWERS = new Answers(EVENTS);

  static List<String> queries() {
    return Queries.NAMES;
  }

  @ParameterizedTest
  @MethodSource("queries")
  void aQueryGivesTheRightRowsAsOneTaskAndAsMany(String query) {
    Program program = Compiler.compile(Queries.text(query), Target.CASE).program();
    List<List<Object>> expected = ANSWERS.of(query);
    RunOptions disturbed = RunOptions.PLAIN.shuffledBy(1);

    assertThat(expected).isNotEmpty();
    assertThat(surplus(run(program, query, 1, RunOptions.PLAIN), expected)).isEmpty();
    assertThat(surplus(run(program, query, 4, disturbed), expected)).isEmpty();
  }

  @Test
  void aTimedQueryDeclaresOnlyTheInputsThatItUses() {
    assertThat(timedInputs("q1")).containsExactly("Bid");
    assertThat(timedInputs("q3")).containsExactly("Person", "Auction");
    assertThat(timedInputs("q20")).containsExactly("Auction", "Bid");
  }

  private static List<String> timedInputs(String query) {
    Program program = Compiler.compile(Queries.withoutUnusedInputs(query), Target.CASE).program();
    return program.inputs().stream().map(input -> input.name()).toList();
  }

  @Test
  void theSeedDecidesTheEvents() {
    assertThat(new Events(1, 50).first(100)).isEqualTo(EVENTS.subList(0, 100));
    assertThat(new Events(2, 50).first(100)).doesNotContainAnyElementsOf(EVENTS.subList(0, 100));
  }

  @Test
  void theFilesHaveNexmarksProportions(@TempDir Path folder) throws IOException {
    EventFiles.write(SOURCE, 500, folder);

    assertThat(Files.readAllLines(folder.resolve("person.jsonl"))).hasSize(10);
    assertThat(Files.readAllLines(folder.resolve("auction.jsonl"))).hasSize(30);
    assertThat(Files.readAllLines(folder.resolve("bid.jsonl")))
        .hasSize(460)
        .first()
        .asString()
        .contains("\"dateTime\":1741046370080,");
  }

  /** A few of the rows that were published too often (above zero) or too seldom. */
  private static List<Map.Entry<List<?>, Integer>> surplus(
      List<List<@Nullable Object>> published, List<List<Object>> expected) {
    Map<List<?>, Integer> counts = new HashMap<>();
    published.forEach(row -> counts.merge(row, 1, Integer::sum));
    expected.forEach(row -> counts.merge(row, -1, Integer::sum));
    return counts.entrySet().stream().filter(entry -> entry.getValue() != 0).limit(5).toList();
  }

  private static List<List<@Nullable Object>> run(
      Program program, String query, int partitions, RunOptions options) {
    List<List<@Nullable Object>> published = new ArrayList<>();
    Schema schema = program.channel(query).schema();
    try (LocalRun run =
        new LocalRun(
            Stager.plan(program, Layout.of(partitions)),
            options,
            (stream, row) -> {
              assertThat(stream).isNotEqualTo(ErrorStream.NAME);
              if (stream.equals(query)) {
                published.add(values(row, schema));
              }
            })) {
      for (int input = 0; input < program.inputs().size(); input++) {
        for (Row row : rowsOf(program.inputs().get(input))) {
          run.offer(input, run.partitionOf(input, row), row, null);
        }
      }
      run.drain();
    }
    return published;
  }

  private static List<Row> rowsOf(Input input) {
    List<Row> rows = new ArrayList<>();
    for (long key = 0; input.name().equals("Side") && key < Events.SIDE_KEYS; key++) {
      rows.add(row(input, List.of(key, Events.sideValue(key)), 0));
    }
    for (Event event : EVENTS) {
      if (input.name().equals(event.getClass().getSimpleName())) {
        rows.add(row(input, event.values(), event.dateTime()));
      } else if (input.name().equals("BidNow") && event instanceof Event.Bid bid) {
        rows.add(row(input, List.of(bid.bidder()), bid.dateTime()));
      }
    }
    return rows;
  }

  private static Row row(Input input, List<Object> values, long time) {
    Row row = new Row(values.size());
    row.setTime(time);
    for (int column = 0; column < values.size(); column++) {
      row.setBoxed(column, input.schema().column(column).type(), values.get(column));
    }
    return row;
  }

  private static List<@Nullable Object> values(Row row, Schema schema) {
    List<@Nullable Object> values = new ArrayList<>();
    for (int column = 0; column < schema.size(); column++) {
      values.add(row.boxed(column, schema.column(column).type()));
    }
    return values;
  }
}
