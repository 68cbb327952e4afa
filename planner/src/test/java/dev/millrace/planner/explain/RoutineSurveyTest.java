package dev.millrace.planner.explain;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.planner.stage.Plans;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RoutineSurveyTest {
  private static final String BODY =
      "(x FLOAT) : FLOAT { INITIALIZE: ITERATE: { INSERT INTO RETURN VALUES (x); } };";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "plain(price) OVER (PARTITION BY symbol ROWS 9 PRECEDING) FROM Trades",
        "plain(price) FROM Trades KEEP 1 MINUTE GROUP BY symbol",
        "plain(price) FROM Trades KEEP 5 ROWS GROUP BY symbol",
        "plain(price) FROM Trades WINDOW SLIDING (1 HOUR, 1 MINUTE) GROUP BY symbol",
        "plain(T.price) FROM Trades T KEEP 1 HOUR, Quotes Q KEEP 1 HOUR WHERE T.symbol = Q.symbol GROUP BY T.symbol"
      })
  void saysWhenAnAggregateIsRerun(String query) {
    assertThat(explain(query).warnings())
        .singleElement()
        .asString()
        .contains("Out has plain re-run over its whole window", "WINDOW AGGREGATE");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "moving(price) OVER (PARTITION BY symbol RANGE 1 MINUTE PRECEDING) FROM Trades",
        "plain(price) OVER (PARTITION BY symbol ROWS UNLIMITED PRECEDING) FROM Trades",
        "plain(price) FROM Trades GROUP BY symbol",
        "plain(price) FROM Trades KEEP EVERY 5 ROWS GROUP BY symbol",
        "plain(price) FROM Trades WINDOW TUMBLING (1 HOUR) GROUP BY symbol"
      })
  void namesTheTablesWhenItIsNot(String query) {
    assertThat(explain(query).text()).contains("state: the tables of ").doesNotContain("re-run");
  }

  @Test
  void aTableFunctionStoresNothingAndIsNoScan() {
    Explanation explanation = explain("y FROM Trades, TABLE(rows_of(price)) AS R");
    assertThat(explanation.text())
        .contains("join of Trades into Out", "of R, nothing: each row calls rows_of");
    assertThat(explanation.warnings()).isEmpty();
  }

  @Test
  void aChangeInAnyBodyThatAnAggregateCallsGivesItsOperatorAnotherId() {
    String text =
        "AGGREGATE outer_one(x FLOAT) : FLOAT { INITIALIZE: { INSERT INTO RETURN SELECT inner_one(x); } };"
            + "AGGREGATE inner_one%s AGGREGATE unused%s INSERT INTO Out SELECT outer_one(price) FROM Trades;";
    String changed = BODY.replace("(x);", "(-x);");
    assertThat(firstId(text.formatted(BODY, BODY)))
        .isEqualTo(firstId(text.formatted(BODY, changed)))
        .isNotEqualTo(firstId(text.formatted(changed, BODY)));
    String calling =
        BODY.replace("(x);", "(g(x));")
            + "CREATE FUNCTION g(y FLOAT) RETURNS FLOAT RETURN y; END FUNCTION;";
    assertThat(firstId(text.formatted(calling, BODY)))
        .isNotEqualTo(firstId(text.formatted(calling.replace("RETURN y", "RETURN -y"), BODY)));
  }

  private static String firstId(String text) {
    return Plans.of(text).program().operators().get(0).id();
  }

  private static Explanation explain(String query) {
    return Explanation.of(
        Plans.of(
            "AGGREGATE plain"
                + BODY
                + "WINDOW AGGREGATE moving"
                + BODY
                + "FUNCTION rows_of(x FLOAT) : (y FLOAT) { INSERT INTO RETURN VALUES (x); };"
                + "INSERT INTO Out SELECT "
                + query
                + ";"));
  }
}
