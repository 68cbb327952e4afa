package dev.millrace.api.query;

import static dev.millrace.api.query.Expressions.call;
import static dev.millrace.api.query.Expressions.col;
import static dev.millrace.api.query.Expressions.count;
import static dev.millrace.api.query.Expressions.lit;
import static dev.millrace.api.query.Expressions.max;
import static dev.millrace.api.query.Streams.A;
import static dev.millrace.api.query.Streams.seconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.api.environment.Environment;
import dev.millrace.model.Type;
import dev.millrace.model.diagnostic.RefusedException;
import dev.millrace.parser.grammar.CclLexer;
import java.io.StringWriter;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The text that a query becomes, and what is refused on the way. */
class RenderingTest {
  @Test
  void aQueryReadsAsIfWrittenByHand() {
    Pipeline query =
        Query.from("cars")
            .assignWatermark(Watermark.eventTime("ts", Duration.ofMillis(10)))
            .filter(col("speed").gt(50).or(col("kind").eq("bus")))
            .window(Window.tumbling(seconds(60)))
            .byKey(col("road"))
            .apply(count(), max(col("speed")).as("top speed"))
            .filter(col("count").gt(2))
            .sink(Sink.kafka("busy"))
            .sink(Sink.file("it's.csv"));
    assertThat(query.toCcl())
        .isEqualTo(
            """
            CREATE INPUT STREAM cars SCHEMA cars
              PROPERTIES TIMESTAMP COLUMN = ts, OUT OF ORDER DELAY = 10 MILLISECONDS;

            CREATE OUTPUT STREAM Result PROPERTIES TOPIC = 'busy' AS
            SELECT *
            FROM (
              SELECT WINDOW_START AS start, WINDOW_END AS end, road, COUNT(*), MAX(speed) AS `top speed`
              FROM cars
              WINDOW TUMBLING (1 MINUTE)
              WHERE (speed > 50 OR kind = 'bus')
              GROUP BY road
            ) AS cars
            WHERE count > 2;

            ATTACH OUTPUT ADAPTER Sink1 TYPE file TO STREAM Result PROPERTIES PATH = 'it''s.csv';
            """);
  }

  @Test
  void constantsComeBackAsTheyWereGiven() {
    List<Comparable<?>> constants =
        List.of(
            "'; DROP x; -- \"%s\" `",
            "a\r\nb\n  c\r",
            "",
            "é😀\\\t\0",
            true,
            -7,
            Long.MIN_VALUE,
            Long.MAX_VALUE,
            -1.5e-300,
            Instant.parse("1969-07-20T20:17:40.123456Z"),
            Duration.ofMillis(-1500),
            Duration.ZERO);
    for (Comparable<?> constant : constants) {
      Query query = A.project(lit(constant).as("v")).filter(col("v").eq(constant));
      assertThat(Streams.rows(query, "A 1 0 0").get(0).get("v")).isEqualTo(constant);
    }
  }

  @Test
  void everyKeywordAndOddNameWorksAsAStreamAndAsAColumn() {
    List<String> names = new ArrayList<>(List.of("a b", "x`; --", "1st", "é%s", "min", "row"));
    for (int type = 1; type <= CclLexer.VOCABULARY.getMaxTokenType(); type++) {
      names.add(CclLexer.VOCABULARY.getSymbolicName(type));
    }
    names.removeIf(Objects::isNull);
    for (String name : names) {
      Value column = col(name);
      Query query =
          Query.from(Source.named(name).column(name, Type.INTEGER))
              .map(name, column.minus(1))
              .filter(column.in(1, 2))
              .keep(Keep.last().per(column).per(column.plus(1)))
              .byKey(column)
              .apply(max(column).as("top"))
              .project(column.plus(col(name, "top")).as(name));
      try (Environment env = Environment.local()) {
        var results = env.execute(query).results();
        env.publish(name, Map.of(name, 3));
        assertThat(results.available().get(0).values()).isEqualTo(Map.of(name, 4L));
      }
    }
  }

  @Test
  void whatCclCannotSpellIsRefusedAtTheCall() {
    assertThatThrownBy(() -> col("a\nb")).hasMessageContaining("line break");
    assertThatThrownBy(() -> call("f(x); --")).hasMessageContaining("letters, digits");
    assertThatThrownBy(() -> lit(Double.NaN)).hasMessageContaining("no literal for NaN");
    assertThatThrownBy(() -> lit(UUID.randomUUID())).hasMessageContaining("UUID");
    assertThatThrownBy(() -> Keep.time(Duration.ofNanos(1))).hasMessageContaining("microseconds");
    assertThatThrownBy(() -> A.times(3, 2)).isInstanceOf(RefusedException.class);
  }

  @Test
  void otherMistakesGetTheUsualDiagnostics() {
    Watermark byN = Watermark.eventTime("n", Duration.ZERO);
    Map<Query, String> mistakes =
        Map.of(
            A.filter(col("idd").gt(1)), "did you mean id?",
            A.filter(col("n").gt("x")), "WHERE n > 'x'",
            A.window(Window.tumbling(Duration.ZERO)).apply(count()), "0 SECONDS",
            A.project(col("n")).unionWith(A), "column",
            Query.from("nowhere"), "the catalog has no stream 'nowhere'",
            A.map("n", col("ts")).assignWatermark(byN), "is computed",
            A.assignWatermark(byN).unionWith(A.assignWatermark(Watermark.ingestionTime())),
                "two different watermarks");
    try (Environment env = Streams.environment()) {
      mistakes.forEach(
          (query, words) ->
              assertThatThrownBy(() -> env.execute(query))
                  .isInstanceOf(RefusedException.class)
                  .hasMessageContaining(words));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          true  | q.joinWith(q).where(n).equalsTo(n).window(Window.tumbling(d)).filter(n.gt(1))
          false | q.filter(n)
          false | q.filter(Expressions.sum(n).gt(1))
          false | q.window(Window.tumbling(d)).apply(n)
          false | q.window(Window.tumbling(d)).apply()
          false | q.joinWith(q).window(Window.tumbling(d))
          false | q.andWith(q).window(Window.tumblingRows(3))
          false | q.seqWith(q).sink(Sink.print())
          false | q.sink(Sink.print()).filter(n.gt(1))
          """)
  void misuseDoesNotCompile(boolean compiles, String call, @TempDir Path classes) {
    String text =
        "import dev.millrace.api.query.*; class Use { void use(Query q, Value n, java.time.Duration d) { "
            + call
            + "; } }";
    JavaFileObject source =
        new SimpleJavaFileObject(URI.create("string:///Use.java"), JavaFileObject.Kind.SOURCE) {
          @Override
          public CharSequence getCharContent(boolean ignoreErrors) {
            return text;
          }
        };
    String api = System.getProperty("java.class.path");
    List<String> options = List.of("-proc:none", "-cp", api, "-d", classes.toString());
    var task =
        ToolProvider.getSystemJavaCompiler()
            .getTask(new StringWriter(), null, null, options, null, List.of(source));
    assertThat(task.call()).isEqualTo(compiles);
  }
}
