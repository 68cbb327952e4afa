package dev.millrace.cases.functions;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.engine.local.RunOptions;
import dev.millrace.model.Limits;
import dev.millrace.model.Row;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What cases cannot say, since they run with the default limits. */
class ExpressionLimitsTest {
  private static final String INPUT = "CREATE INPUT STREAM S SCHEMA (s STRING);";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "s || s",
        "REPLACE(s, 'a', 'bb')",
        "REGEXP_REPLACE(s, 'a', '$0$0')",
        "STRING_AGG(s, '') || ''"
      })
  void aStringMayBeAsLongAsARecord(String item) {
    String first = "a".repeat(50);
    Outcome outcome =
        run("SELECT LENGTH(" + item + ") FROM S;", limits(1_000, 200, 100), first, first + "a");
    assertThat(outcome.results().get(0).isNull(0)).isFalse();
    assertThat(outcome.results().get(1).isNull(0)).isTrue();
    assertThat(outcome.errorDetails()).singleElement().asString().contains("record-bytes");
  }

  @Test
  void workOnLongStringsCostsSteps() {
    Outcome outcome =
        run(
            """
            CREATE FUNCTION f(s STRING) RETURNS INTEGER
              CREATE VARIABLE INTEGER i = 0;
              WHILE i < 100 AND LENGTH(UPPER(s)) > 0 DO i = i + 1; END WHILE;
              RETURN i;
            END FUNCTION;
            SELECT f(s) FROM S;
            """,
            limits(1_000, 200, 1 << 20),
            "a".repeat(100_000),
            "a");
    assertThat(outcome.results().get(0).isNull(0)).isTrue();
    assertThat(outcome.results().get(1).getLong(0)).isEqualTo(100);
    assertThat(outcome.errorDetails()).singleElement().asString().contains("function-steps");
  }

  @Test
  void aDepthThatTheStackCannotHoldEndsOnlyTheCall() {
    Outcome outcome =
        run(
            """
            CREATE FUNCTION f(s STRING) RETURNS INTEGER
              RETURN IF s = 'stop' THEN 0 ELSE f(s) + 1 END;
            END FUNCTION;
            SELECT f(s) FROM S;
            """,
            limits(Long.MAX_VALUE, Integer.MAX_VALUE, 100),
            "go",
            "stop");
    assertThat(outcome.results().get(0).isNull(0)).isTrue();
    assertThat(outcome.results().get(1).isNull(0)).isFalse();
    assertThat(outcome.errorDetails()).singleElement().asString().contains("nested too deeply");
  }

  private static Limits limits(long steps, int depth, int recordBytes) {
    return new Limits(1_000, 1_000, steps, depth, 1_000, 1_000, recordBytes);
  }

  private static Outcome run(String text, Limits limits, String... values) {
    List<Row> rows = Outcome.rowsOf(values);
    return Outcome.of(Outcome.compile(INPUT + text), 1, RunOptions.PLAIN.limitedBy(limits), rows);
  }
}
