package dev.millrace.planner;

import static dev.millrace.planner.Texts.S;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.model.diagnostic.RefusedException;
import dev.millrace.model.plan.Plan;
import dev.millrace.parser.TextLimits;
import dev.millrace.planner.declare.Target;
import dev.millrace.planner.explain.Explanation;
import dev.millrace.planner.format.PlanFormat;
import dev.millrace.planner.load.ProjectText;
import dev.millrace.planner.stage.Layout;
import dev.millrace.planner.stage.Stager;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TextLimitsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      ignoreLeadingAndTrailingWhitespace = false,
      value = {
        "(#v#)",
        "ABS(#v#)",
        "(1 + 2 * #v#)",
        "CAST(#v# AS FLOAT)",
        "CASE WHEN v > 0 THEN #v# END",
        "IF v > 0 THEN #v# END",
        "(SELECT #v# FROM S)",
        "(#TRUE# BETWEEN FALSE AND TRUE)",
        "CASE #v# WHEN 1 THEN 2 WHEN 2 THEN 3 END"
      })
  void anExpressionNestsUpToTheLimit(String before, String inside, String after) {
    IntFunction<String> nested =
        depth -> S + "SELECT " + before.repeat(depth) + inside + after.repeat(depth) + " FROM S";

    assertPlans(nested.apply(200));
    assertRefused(nested.apply(201), "`nesting` is 200");
    assertRefused(nested.apply(20_000), "`nesting` is 200");
  }

  @Test
  void subqueriesNestUpToTheLimit() {
    IntFunction<String> nested =
        depth -> S + "SELECT v FROM (".repeat(depth) + "SELECT v FROM S" + ")".repeat(depth);

    assertPlans(nested.apply(200));
    assertRefused(nested.apply(201), "`nesting`");
  }

  @Test
  void blocksNestUpToTheLimit() {
    IntFunction<String> nested =
        depth ->
            "CREATE FUNCTION f() RETURNS LONG "
                + "WHILE TRUE DO ".repeat(depth)
                + "RETURN 1;"
                + " END;".repeat(depth)
                + " END FUNCTION";

    assertPlans(nested.apply(199));
    assertRefused(nested.apply(20_000), "`nesting`");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      value = {"v +#v", "v ^#v", "NOT#TRUE", "-#v", "TRUE XOR#TRUE", "TRUE =#TRUE"})
  void eachOperatorOfAChainIsALevel(String link, String end) {
    assertPlans(S + "SELECT " + (link + " ").repeat(400) + end + " FROM S");
    assertRefused(S + "SELECT " + (link + " ").repeat(20_000) + end + " FROM S", "`nesting`");
  }

  @Test
  void listsHaveAnyLength() {
    assertPlans(
        S
            + "SELECT k FROM S WHERE "
            + many(5_000, i -> "v = " + i, " OR ")
            + " AND "
            + many(5_000, i -> "v <> " + i, " AND "));
    assertPlans(S + "SELECT " + "k || ".repeat(5_000) + "v FROM S");
    assertPlans(S + "SELECT k FROM S WHERE v IN (" + many(20_000, Integer::toString, ", ") + ")");
  }

  @Test
  void aLongChainOfStatementsCostsNoStack() {
    String chain =
        many(4_998, i -> "CREATE LOCAL STREAM T" + i + " AS SELECT v FROM T" + (i + 1), ";");

    assertThat(Texts.program(S + chain + "; INSERT INTO T4998 SELECT v FROM S").closeOrder().get(0))
        .startsWith("T4998-");
    assertRefused(S + "SELECT v FROM S;".repeat(5_000), "`statements` is 5000");
  }

  @Test
  void aLargeProgramIsRefusedInAFewLines() {
    assertRefused(S + "é".repeat(2_100_000), "`program-bytes` is 4194304");
  }

  @Test
  void whatDoublesAtEachStepIsRefused() {
    assertRefused(
        "CREATE PARAMETER STRING p0 = 'x';"
            + many(
                80, i -> "CREATE PARAMETER STRING p%d = $p%d || $p%d".formatted(i + 1, i, i), ";"),
        "`program-bytes`");
    String wider =
        "INSERT INTO T0 SELECT * FROM S;"
            + many(80, i -> "INSERT INTO T%d SELECT *, * FROM T%d".formatted(i + 1, i), ";");
    assertThatThrownBy(
            () ->
                Compiler.compile(
                    ProjectText.of("test", S + wider),
                    Target.CLUSTER,
                    new TextLimits(40_000, 100, 10)))
        .hasMessageContaining("`program-bytes`, which is 40000");
  }

  private static String many(int count, IntFunction<String> part, String separator) {
    return IntStream.range(0, count).mapToObj(part).collect(Collectors.joining(separator));
  }

  /** Through all that walks a plan. */
  private static void assertPlans(String text) {
    Plan plan = Stager.plan(Texts.program(text), Layout.of(3));
    String stored = PlanFormat.write(plan);

    assertThat(PlanFormat.write(PlanFormat.read(stored))).isEqualTo(stored);
    assertThat(Explanation.of(plan).text()).isNotEmpty();
  }

  private static void assertRefused(String text, String words) {
    assertThatThrownBy(() -> Texts.program(text))
        .isInstanceOf(RefusedException.class)
        .hasMessageContaining(words)
        .message()
        .hasSizeLessThan(1_000);
  }
}
