package dev.millrace.planner.explain;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.millrace.planner.stage.Layout;
import dev.millrace.planner.stage.Plans;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExplanationTest {
  private static final Explanation BOUNDED =
      Explanation.of(
          Plans.of(
              """
              INSERT INTO Busy SELECT symbol, COUNT(*) AS n FROM Trades KEEP 10 MINUTES WHERE volume > 5 GROUP BY symbol;
              INSERT INTO Priced SELECT B.n, Q.price FROM Busy B, Quotes Q KEEP 3 ROWS PER symbol WHERE B.symbol = Q.symbol;
              """));

  @Test
  void textShowsAdapters() {
    Explanation explanation =
        Explanation.of(
            Plans.of(
                """
                INSERT INTO Large SELECT * FROM Trades WHERE volume > 5;
                ATTACH OUTPUT ADAPTER shown TYPE print TO STREAM Large;
                """));

    assertThat(explanation.text()).endsWith("\n\nadapter shown: print output of Large\n");
  }

  @Test
  void textShowsStagesExchangesIndexesAndBounds() {
    assertThat(BOUNDED.text())
        .isEqualTo(
            """
        project test: 3 stages

        stage in-trades (4 tasks)
          split: a task for each partition of Trades
          input Trades (symbol, volume)
          exchange Trades (symbol, volume) where volume > 5 -> by-symbol-1, by hash of symbol

        stage in-quotes (4 tasks)
          split: a task for each partition of Quotes
          input Quotes (symbol, price)
          exchange Quotes (symbol, price) -> by-symbol-1, by hash of symbol

        stage by-symbol-1 (4 tasks)
          split: by symbol
          aggregate of Trades into Busy
            state: of Trades, every row, for 10 MINUTES
            state: the aggregates for each symbol, while it has rows
          join of Busy, Quotes into Priced
            state: of Q, at most 3 rows for each symbol, with no time limit
            index: Q on symbol
          output of Busy into topic test.Busy
          output of Priced into topic test.Priced
        """);
  }

  @Test
  void jsonHasTheSameFacts() throws JsonProcessingException {
    JsonNode json = new ObjectMapper().readTree(BOUNDED.json());

    assertThat(json.at("/stages/0/exchanges/0/key/0").asText()).isEqualTo("symbol");
    assertThat(json.at("/stages/2/tasks").asInt()).isEqualTo(4);
    assertThat(json.at("/stages/2").findValues("indexes").toString()).contains("Q on symbol");
  }

  @Test
  void aGraphHasAnArrowForEachExchangeAndQuotesNames() {
    String odd = "SELECT COUNT(*) FROM Trades GROUP BY symbol || '\"'";

    assertThat(BOUNDED.dot())
        .contains("\"in-trades\" -> \"by-symbol-1\"", "\"in-quotes\" -> \"by-symbol-1\"");
    assertThat(Explanation.of(Plans.of(odd)).dot()).contains("'\\\"'");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          SELECT symbol, COUNT(*) FROM Trades GROUP BY symbol | Result has unbounded state: no group is ever forgotten
          SELECT T.price FROM Trades T, Quotes Q KEEP ALL WHERE T.symbol = Q.symbol | nothing limits the rows of the window on Q
          SELECT T.price FROM Trades T, Quotes Q KEEP 1 HOUR WHERE T.price > Q.price | scans all of Q for each row of T
          SELECT COUNT(*) FROM Trades KEEP 1 HOUR | stage single-1 is confined to one task: in Result, the aggregate has no key
          """)
  void itWarns(String query, String warning) {
    assertThat(Explanation.of(Plans.of(query)).warnings())
        .singleElement()
        .asString()
        .contains(warning);
  }

  @Test
  void aGlobalSliceIsAddedUpBeforeItsExchangeUnlessOrderMatters() {
    String slices = " FROM Trades WINDOW SLIDING (1 HOUR, 1 MINUTE)";
    Explanation sums = Explanation.of(Plans.of("SELECT AVG(price)" + slices));
    Explanation ordered = Explanation.of(Plans.of("SELECT AVG(price), LAST(price)" + slices));

    assertThat(sums.text())
        .containsSubsequence(
            "stage in-trades",
            "partial slice of Trades",
            "sent in place of their rows every 1 MINUTE",
            "stage single-1",
            "sliding slice",
            "the aggregates of each pane, until the last slice of 1 HOUR");
    assertThat(sums.warnings()).isEmpty();
    assertThat(ordered.text()).doesNotContain("partial");
    assertThat(ordered.warnings()).singleElement().asString().contains("confined to one task");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          SELECT COUNT(*) FROM Trades WINDOW SESSION (1 HOUR) GROUP BY symbol | the aggregates for each symbol, until none has come for 1 HOUR
          SELECT COUNT(*) FROM Trades WINDOW SLIDING (9 ROWS, 2 ROWS) GROUP BY symbol | the arguments of at most 9 rows
          SELECT MEDIAN(price) FROM Trades WINDOW SLIDING (2 HOURS, 1 HOUR) | the arguments of each row
          SELECT price FROM Trades WINDOW TUMBLING (1 HOUR) ORDER BY price LIMIT 3 PER symbol | the best 3 rows for each symbol
          SELECT T.price FROM Trades T, Quotes Q WINDOW TUMBLING (1 HOUR) WHERE T.symbol = Q.symbol | index: Q on symbol
          """)
  void itSaysWhatASliceStores(String query, String state) {
    assertThat(Explanation.of(Plans.of(query)).text()).contains(state);
  }

  @Test
  void anAggregateThatKeepsItsValuesIsUnboundedEvenInOneGroup() {
    assertThat(
            Explanation.of(Plans.of("SELECT MEDIAN(price), SUM(price) FROM Trades", Layout.of(1)))
                .warnings())
        .singleElement()
        .asString()
        .contains("MEDIAN remembers every value");
  }
}
