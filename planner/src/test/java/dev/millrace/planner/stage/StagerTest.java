package dev.millrace.planner.stage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.model.Type;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.plan.Plan;
import dev.millrace.model.plan.Route;
import dev.millrace.model.plan.Stage;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** That plans are economical. That they are right is for the random programs of the case runner. */
class StagerTest {
  private static final String TOTALS =
      "INSERT INTO Totals SELECT symbol, SUM(volume) AS total FROM Trades GROUP BY symbol;";
  private static final String BOOK =
      "CREATE PUBLIC WINDOW Book SCHEMA (symbol STRING, total LONG) KEEP LAST PER symbol;";

  @ParameterizedTest(name = "{1}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          | SELECT symbol FROM Trades WHERE volume > 1
          | SELECT symbol FROM Trades OUTPUT AFTER 1 SECOND
          | SELECT symbol, AVG(price) FROM Keyed KEEP 100 ROWS GROUP BY symbol
          | SELECT symbol, broker, COUNT(*) FROM Keyed GROUP BY broker, symbol
          by-broker-1 | SELECT broker, COUNT(*) FROM Keyed WINDOW TUMBLING (1 SECOND) GROUP BY broker
          by-broker-symbol-1 | SELECT symbol, broker, COUNT(*) FROM Trades GROUP BY symbol, broker
          by-symbol-1 | SELECT symbol, COUNT(*) FROM Trades KEEP LAST PER symbol, broker GROUP BY symbol
          by-volume-2-1 | SELECT volume % 2 AS odd, COUNT(*) FROM Trades GROUP BY volume % 2
          single-1 | SELECT symbol, COUNT(*) FROM Trades KEEP 2 ROWS UNGROUPED GROUP BY symbol
          by-symbol-1 single-2 | SELECT symbol, COUNT(*) FROM Trades WINDOW TUMBLING (1 SECOND) GROUP BY symbol LIMIT 1
          by-symbol-1 | SELECT symbol, price FROM Trades WINDOW TUMBLING (1 SECOND) ORDER BY price LIMIT 1 PER symbol
          by-symbol-1 | SELECT symbol, COUNT(*) FROM Trades WINDOW SESSION (1 SECOND) GROUP BY symbol
          single-1 | SELECT symbol FROM Trades WINDOW TUMBLING (2 ROWS)
          by-symbol-1 | SELECT A.symbol, COUNT(*) FROM Trades A LEFT JOIN Trades B ON A.symbol = B.symbol WINDOW SLIDING (2 SECONDS, 1 SECOND) GROUP BY A.symbol
          by-symbol-1 by-broker-2 | SELECT B.broker, COUNT(*) FROM Trades A, Trades B WINDOW TUMBLING (1 SECOND) WHERE A.symbol = B.symbol GROUP BY B.broker
          single-1 | SELECT A.price FROM Trades A, Trades B WINDOW TUMBLING (1 SECOND) WHERE A.price < B.price
          single-1 | SELECT PREV(price) AS before FROM Trades
          by-symbol-1 | SELECT T.price FROM Trades T LEFT JOIN Quotes Q KEEP LAST PER symbol ON T.symbol = Q.symbol
          by-symbol-1 | SELECT T.price FROM Trades T KEEP 1 HOUR FULL JOIN Quotes Q KEEP 1 HOUR ON T.symbol = Q.symbol
          single-1 | SELECT T.price FROM Trades T KEEP 1 HOUR, Quotes Q KEEP 1 HOUR WHERE T.price < Q.price
          by-symbol-1 | SELECT T.price FROM Trades T, Known K KEEP LAST PER symbol WHERE T.symbol = K.symbol
          """)
  void aQueryGetsTheWidestKeyThatKeepsItsMeaning(String stage, String query) {
    assertThat(exchanges(Plans.of(query)))
        .isEqualTo(stage == null ? List.of() : List.of(stage.split(" ")));
  }

  @Test
  void aChainKeepsItsStageForAsLongAsItKeepsItsKey() {
    Plan plan =
        Plans.of(
            """
            INSERT INTO Fine SELECT symbol, broker, SUM(volume) AS total FROM Trades GROUP BY symbol, broker;
            INSERT INTO Renamed SELECT total, symbol AS name FROM Fine;
            INSERT INTO Coarse SELECT name, MAX(total) AS most FROM Renamed KEEP 5 ROWS GROUP BY name;
            INSERT INTO Overall SELECT MAX(most) FROM Coarse KEEP 5 ROWS;
            """);

    assertThat(exchanges(plan)).containsExactly("by-symbol-1", "single-2");
    assertThat(plan.stages().get(2).split())
        .isEqualTo("one task: in Overall, the aggregate has no key");
  }

  @Test
  void onePartitionIsOneStageUnlessTheProjectHasMore() {
    assertThat(exchanges(Plans.of(TOTALS, Layout.of(1)))).isEmpty();
    assertThat(Plans.of(TOTALS, new Layout(5, Map.of("Trades", 1))).stages())
        .extracting(Stage::tasks)
        .containsExactly(1, 5);
  }

  @Test
  void aWindowOnAnotherKeyIsBroadcastAndTheStreamStaysSplit() {
    Plan plan =
        Plans.of("SELECT T.price FROM Trades T, Quotes Q KEEP 2 ROWS WHERE T.symbol = Q.symbol");

    assertThat(plan.stages()).extracting(Stage::tasks).containsExactly(4, 4, 4);
    assertThat(plan.stages().get(0).routes()).extracting(Route::broadcast).containsExactly(false);
    assertThat(plan.stages().get(1).routes()).extracting(Route::broadcast).containsExactly(true);
  }

  @Test
  void aScalarSubqueryIsBroadcast() {
    Plan plan = Plans.of("SELECT symbol FROM Trades WHERE price > (SELECT AVG(price) FROM Quotes)");

    assertThat(plan.stages()).extracting(Stage::tasks).containsExactly(4, 4, 1, 4);
    assertThat(plan.stages().get(2).routes()).extracting(Route::broadcast).containsExactly(true);
  }

  @Test
  void aLoopIsSplitOnlyIfItKeepsItsKey() {
    String loop =
        "CREATE WINDOW Seen SCHEMA (symbol STRING) KEEP 1 HOUR;"
            + "INSERT INTO Seen SELECT T.%s AS symbol FROM Trades T LEFT JOIN Seen S ON T.symbol = S.symbol WHERE S.symbol IS NULL";

    assertThat(exchanges(Plans.of(loop.formatted("symbol")))).containsExactly("by-symbol-1");
    assertThat(exchanges(Plans.of(loop.formatted("broker")))).containsExactly("single-1");
  }

  @Test
  void anEditIsSplitOnlyIfItKeepsTheKey() {
    String edit =
        BOOK
            + "ON Trades T UPDATE Book B SET %s WHERE B.symbol = T.symbol OTHERWISE INSERT T.symbol, 1";

    Plan kept = Plans.of(edit.formatted("total = total + 1"));

    assertThat(exchanges(kept)).containsExactly("by-symbol-1");
    assertThat(kept.program().operators(Operator.Publish.class).get(0).taskKey())
        .containsExactly(new Expression.Field(0, 0, Type.STRING));
    assertThat(exchanges(Plans.of(edit.formatted("symbol = T.broker"))))
        .containsExactly("single-1");
  }

  @Test
  void aHundredStatementsOnOneKeySendARowOnce() {
    Plan plan = Plans.of(repeat(100, n -> TOTALS.replace("Totals", "Totals" + n)));

    assertThat(plan.stages().get(0).routes())
        .singleElement()
        .satisfies(route -> assertThat(route.readers()).hasSize(100));
  }

  @Test
  void readersDoNotShareARouteIfAnotherReachesTheirStageBetweenThem() {
    Plan plan =
        Plans.of(
            TOTALS
                + "INSERT INTO Copy SELECT * FROM Trades;"
                + TOTALS.replace("Totals", "Later")
                + TOTALS.replace("Totals", "Between").replace("Trades", "Copy"));

    assertThat(plan.stages().get(0).routes()).hasSize(3);
  }

  @Test
  void onlyUsedColumnsAreDecodedAndSentButNoFailureIsLost() {
    Plan plan =
        Plans.of(
            """
            CREATE LOCAL STREAM Wide AS SELECT symbol, broker, 1 / volume AS inverse, price FROM Trades;
            INSERT INTO Counts SELECT symbol, COUNT(*) FROM Wide GROUP BY symbol;
            """);

    assertThat(plan.stages().get(0).feed()).isEqualTo(new Stage.Feed("Trades", List.of(0, 3)));
    assertThat(plan.stages().get(0).routes().get(0).columns()).containsExactly(0);
  }

  @Test
  void aFilterGoesBeforeTheExchangeUnlessAWindowCountsTheRows() {
    String query = "SELECT symbol, COUNT(*) FROM Trades KEEP 5 %s WHERE volume > 1 GROUP BY symbol";

    assertThat(Plans.of(query.formatted("SECONDS")).stages().get(0).routes().get(0).filter())
        .isNotNull();
    assertThat(Plans.of(query.formatted("ROWS")).stages().get(0).routes().get(0).filter()).isNull();
  }

  @Test
  void keysThatSpellAlikeGetDifferentIdsThatSuitATopic() {
    Plan plan =
        Plans.of(
            """
            CREATE LOCAL STREAM Odd AS SELECT symbol AS `a b`, broker AS `a.b`, volume AS `量` FROM Trades;
            INSERT INTO One SELECT `a b`, COUNT(*) FROM Odd GROUP BY `a b`;
            INSERT INTO Two SELECT `a.b`, COUNT(*) FROM Odd GROUP BY `a.b`;
            INSERT INTO Three SELECT `量`, COUNT(*) FROM Odd GROUP BY `量`;
            """);

    assertThat(exchanges(plan))
        .hasSize(3)
        .doesNotHaveDuplicates()
        .allMatch(id -> id.matches("[a-z0-9-]+"));
  }

  @Test
  void theLongestChainAllowedIsPlanned() {
    String link =
        "INSERT INTO S%d SELECT symbol, SUM(volume) AS volume FROM %s KEEP LAST GROUP BY symbol;";

    Plan plan = Plans.of(repeat(4_999, n -> link.formatted(n, n == 0 ? "Trades" : "S" + (n - 1))));

    assertThat(exchanges(plan)).containsExactly("by-symbol-1");
  }

  private static String repeat(int count, IntFunction<String> statement) {
    return IntStream.range(0, count).mapToObj(statement).collect(Collectors.joining("\n"));
  }

  private static List<String> exchanges(Plan plan) {
    return plan.stages().stream().filter(stage -> stage.feed() == null).map(Stage::id).toList();
  }
}
