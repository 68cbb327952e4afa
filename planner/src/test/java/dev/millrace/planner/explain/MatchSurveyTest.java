package dev.millrace.planner.explain;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.model.diagnostic.Diagnostic;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.plan.Program;
import dev.millrace.planner.Compiled;
import dev.millrace.planner.Compiler;
import dev.millrace.planner.declare.Target;
import dev.millrace.planner.load.ProjectText;
import dev.millrace.planner.stage.Layout;
import dev.millrace.planner.stage.Stager;
import org.junit.jupiter.api.Test;

class MatchSurveyTest {
  private static final String STREAMS =
      """
      CREATE INPUT STREAM A SCHEMA (id INTEGER, n INTEGER, note STRING);
      CREATE INPUT STREAM B SCHEMA (id LONG, n INTEGER, note STRING);
      """;

  @Test
  void aPatternIsSplitByOnAndFilteredBeforeItsExchange() {
    assertThat(
            explain(
                "SELECT A.id FROM A, B MATCHING [1 MINUTE: A, !B] ON A.id = B.id WHERE B.n > 1;"))
        .contains(
            "exchange A (id) -> by-id-1, by hash of id",
            "exchange B (id, n) where n > 1 -> by-id-1, by hash of id",
            "pattern of A, B into Result",
            "state: of A, every row, for at most 1 MINUTE",
            "state: of B, no row: each drops the rows of A that it rules out",
            "index: A on id")
        .doesNotContain("warning", "single");
  }

  @Test
  void anEqualityInWhereSplitsThePrefixForm() {
    assertThat(explain("PATTERN (P) AND(A, B) WHERE A.n = B.n WITHIN 1 HOUR;"))
        .contains("stage by-n-1 (4 tasks)", "index: A on n", "index: B on n");
  }

  @Test
  void anAggregateOnTheSameKeyNeedsNoSecondExchange() {
    assertThat(
            explain(
                "SELECT B.n, COUNT(*) FROM A, B MATCHING [1 HOUR: A, B] ON A.n = B.n GROUP BY B.n;"))
        .contains("3 stages");
  }

  @Test
  void aPatternWithoutOnSaysWhyItIsOneTask() {
    assertThat(explain("SELECT A.n FROM A, B MATCHING [1 MINUTE: A, B];"))
        .contains("ON does not tie all the aliases", "tries all the stored rows of A");
  }

  @Test
  void aSequenceIsSplitByItsPartitionAndSeesEveryRow() {
    assertThat(explain("SELECT X.n FROM A AS (X, *Y, Z) PARTITION BY id WHERE X.n > X.previous.n;"))
        .contains(
            "exchange A (id, n) -> by-id-1",
            "sequence of A into Result",
            "for previous, the last 1 row for each id",
            "the whole run of Y is kept for a retry");
  }

  @Test
  void theResultsAreKeyedByWhatOnTies() {
    Program program =
        compile(STREAMS + "SELECT A.n, B.id FROM A, B MATCHING [1 HOUR: A, B] ON A.id = B.id;")
            .program();
    assertThat(program.operators(Operator.Sink.class).get(0).key()).containsExactly(1);
  }

  @Test
  void anAbsenceIsWarnedOfOnlyWhereTheClockHolds() {
    String text =
        """
        CREATE INPUT STREAM S SCHEMA (t TIMESTAMP)
          PROPERTIES TIMESTAMP COLUMN = t, OUT OF ORDER DELAY = 0, QUIET CLOCK = %s;
        SELECT X.t FROM S X, S Y MATCHING [1 HOUR: X, !Y];
        """;
    assertThat(compile(text.formatted("HOLD")).warnings())
        .extracting(Diagnostic::code)
        .containsExactly("absence-under-hold");
    assertThat(compile(text.formatted("RUN")).warnings()).isEmpty();
  }

  private static String explain(String statements) {
    return Explanation.of(Stager.plan(compile(STREAMS + statements).program(), Layout.of(4)))
        .text();
  }

  private static Compiled compile(String text) {
    return Compiler.compile(ProjectText.of("test", text), Target.CLUSTER);
  }
}
