package dev.millrace.planner.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.model.plan.Plan;
import dev.millrace.planner.stage.Plans;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlanFormatTest {
  private static final Plan PLAN =
      Plans.of(
          """
          CREATE FUNCTION half(n LONG) RETURNS LONG IF n > 0 THEN RETURN n / 2; END IF; END FUNCTION;
          CREATE VARIABLE STRING note = 'a "quoted" \\ 語';
          INSERT INTO Out SELECT T.symbol, note, SUM(half(Q.volume)) AS total
          FROM Trades T LEFT JOIN Quotes Q KEEP UNTIL 'MON 17:00 Europe/Paris' ON T.symbol = Q.symbol
          GROUP BY T.symbol OUTPUT ON CHANGE;
          """);

  @Test
  void aPlanComesBackEqual() {
    assertThat(PlanFormat.read(PlanFormat.write(PLAN))).isEqualTo(PLAN);
  }

  @Test
  void theDeepestExpressionsComeBack() {
    Plan plan =
        Plans.of("SELECT " + "ABS(".repeat(190) + "volume" + ")".repeat(190) + " AS n FROM Trades");
    String text = PlanFormat.write(plan);

    assertThat(PlanFormat.write(PlanFormat.read(text))).isEqualTo(text);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "version":1 | "version":2 | format version 2, and this release reads up to version 1: upgrade
          "version":1 | "edition":1 | no format version
          "OnChange" | "OnWhim" | the Rule OnWhim, which this release does not have
          "SUM" | "PRODUCT" | the AggregateFunction PRODUCT, which this release does not have
          "tasks":4 | "tasks":0 | a Stage is not valid
          "tasks":4 | "tasks":"4" | expected a number
          "errorTopic" | "other" | Program lacks its errorTopic
          "plan":{ | "plan":{{ | not JSON
          """)
  void whatCannotBeReadSaysWhy(String written, String stored, String message) {
    String text = PlanFormat.write(PLAN).replace(written, stored);

    assertThatThrownBy(() -> PlanFormat.read(text))
        .isInstanceOf(PlanFormatException.class)
        .hasMessageContaining(message);
  }
}
