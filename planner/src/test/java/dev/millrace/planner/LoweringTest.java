package dev.millrace.planner;

import static dev.millrace.planner.Texts.S;
import static dev.millrace.planner.Texts.program;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.model.Column;
import dev.millrace.model.Type;
import dev.millrace.model.plan.Channel;
import dev.millrace.model.plan.Input;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.plan.Program;
import dev.millrace.model.query.SnapshotQuery;
import dev.millrace.model.window.Window;
import dev.millrace.planner.declare.Target;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What a case cannot see of a program: names, turns, keys, topics and what is not stored. */
class LoweringTest {
  @Test
  void namesDoNotDependOnThePlaceInTheText() {
    List<String> statements =
        new ArrayList<>(
            List.of(
                S,
                "CREATE PUBLIC WINDOW W SCHEMA (k STRING, v INTEGER) KEEP ALL INSERT REMOVED INTO Gone;",
                "ON S WHEN (SELECT COUNT(*) FROM W) > 5 UPDATE W SET v = 1 OTHERWISE INSERT S.k, S.v;",
                "CREATE VARIABLE INTEGER n;",
                "ON S SET n = v;",
                "INSERT INTO A SELECT SUM(v) + n FROM (SELECT v FROM S UNION SELECT v FROM W KEEP 2 ROWS) KEEP 3 ROWS;",
                "INSERT WHEN v > 1 THEN B ELSE C SELECT v FROM S;"));
    Program written = program(String.join("\n", statements));
    Collections.reverse(statements);
    Program reversed = program(String.join("\n", statements));

    assertThat(reversed.operators()).containsExactlyInAnyOrderElementsOf(written.operators());
  }

  @Test
  void aChangeRenamesOnlyWhatItTouches() {
    String other = "INSERT INTO B SELECT SUM(v) FROM S;";
    Program before = program(S + "INSERT INTO A SELECT SUM(v) FROM S KEEP 2 ROWS;" + other);
    Program after =
        program(S + "insert into A select sum(V) /* wider */ from S keep 3 rows;" + other);

    assertThat(after.operators().get(0).id())
        .startsWith("A-")
        .isNotEqualTo(before.operators().get(0).id());
    assertThat(after.operators().get(1).id()).isEqualTo(before.operators().get(1).id());
  }

  @Test
  void twinsHaveTheirOwnIds() {
    Program program = program(S + "INSERT INTO A SELECT SUM(v) FROM (SELECT v FROM S);".repeat(2));

    assertThat(program.operators()).extracting(Operator::id).doesNotHaveDuplicates();
    assertThat(program.channels()).extracting(Channel::name).doesNotHaveDuplicates();
  }

  @Test
  void theNextTurnGoesToTheEarliestStatementThatWaitsForNoOther() {
    Program program =
        program(
            S
                + """
        INSERT INTO C SELECT v FROM B;
        INSERT WHEN v > 0 THEN A SELECT v FROM S;
        INSERT INTO X SELECT v FROM S;
        INSERT INTO B SELECT v FROM A;
        INSERT INTO Y SELECT v FROM S;
        """);

    assertThat(turns(program, program.closeOrder())).containsExactly("A", "X", "B", "C", "Y");
    assertThat(turns(program, program.timerOrder())).containsExactly("C", "X", "B", "A", "Y");
  }

  @Test
  void aWindowTakesItsTurnBetweenItsReadersAndItsWriters() {
    Program program =
        program(
            S
                + """
        CREATE WINDOW W SCHEMA (v INTEGER) KEEP 1 SECOND INSERT REMOVED INTO Gone;
        INSERT INTO W SELECT v FROM S;
        INSERT INTO Total SELECT SUM(v) FROM W;
        """);

    assertThat(turns(program, program.timerOrder())).containsExactly("Total", "Gone", "W");
    assertThat(readers(program, "W")).containsExactly("W:0", "Total:0", "Gone:0");
  }

  @Test
  void aSubqueryReadsBeforeItsHolderAndAStreamAfterItsWindows() {
    Program program =
        program(
            S
                + "INSERT INTO A SELECT (SELECT MAX(v) FROM S) FROM S X, S Y KEEP 1 ROW, S Z KEEP 2 ROWS;");

    assertThat(program.channel("S").readers())
        .extracting(Channel.Reader::port)
        .containsExactly(0, 1, 2, 0);
    assertThat(program.channel("S").readers().get(0).operator()).startsWith("A-scalar-");
  }

  @Test
  void aWindowThatNothingDependsOnIsNotKept() {
    assertThat(window("SELECT v FROM S KEEP ALL")).isNull();
    assertThat(window("SELECT PREV(v) FROM S KEEP ALL PER k")).isNull();
    assertThat(window("SELECT PREV(v) FROM S KEEP 1 SECOND")).isNotNull();
    assertThat(window("SELECT LAST(v, 1) FROM S KEEP 2 ROWS")).isNotNull();
    assertThat(window("SELECT v FROM S KEEP 1 SECOND GROUP BY k OUTPUT ALL EVERY 1 SECOND"))
        .isNotNull();
  }

  @Test
  void theDefaultKeyIsWhatTheQueryIsSplitBy() {
    assertThat(key("SELECT SUM(v), k FROM S GROUP BY k")).containsExactly(1);
    assertThat(key("SELECT SUM(v) FROM S GROUP BY k")).isEmpty();
    assertThat(key("SELECT k, SUM(v) FROM S KEEP LAST PER k")).isEmpty();
    assertThat(key("SELECT k, v FROM S KEEP 2 ROWS PER v")).containsExactly(1);
    assertThat(key("SELECT v, k FROM S WHERE v > 1")).containsExactly(1);
    assertThat(key("SELECT v FROM (SELECT v, COUNT(*) FROM S GROUP BY v)")).containsExactly(0);
    assertThat(key("SELECT k, v FROM S UNION SELECT k, v FROM S GROUP BY v")).isEmpty();
  }

  @Test
  void anyStreamHasALegalTopic() {
    Program program = program(S + "INSERT INTO `größe total` SELECT v FROM S;");

    assertThat(program.operators(Operator.Sink.class).get(0).topic())
        .isEqualTo("test.gr_xF6__xDF_e_x20_total");
    assertThat(program.errorTopic()).isEqualTo("test.ERRORS");
  }

  @Test
  void whereAProgramRunsSettlesItsInputs() {
    String text =
        "CREATE INPUT STREAM T SCHEMA (k STRING, t TIMESTAMP) PROPERTIES topic = 'ticks', Timestamp_Column = t, outoforderdelay = 1.5 SEC, QUIET CLOCK = RUN";
    Input cluster = program(text).inputs().get(0);
    Input files = program(text, Target.FILES).inputs().get(0);

    assertThat(cluster.topic()).isEqualTo("ticks");
    assertThat(cluster.timing())
        .isEqualTo(
            new Input.Timing(
                Input.Stamp.COLUMN, 1, null, 1_500_000, 2_000_000, true, false, 60_000_000));
    assertThat(files.topicDeclared()).isFalse();
    assertThat(files.timing().clockRuns()).isFalse();
    assertThat(program(text, Target.CASE).inputs().get(0).timing())
        .isEqualTo(
            new Input.Timing(
                Input.Stamp.GIVEN, 1, null, 1_500_000, 0, false, false, Long.MAX_VALUE));
    assertThat(program(S).inputs().get(0).timing())
        .isEqualTo(
            new Input.Timing(Input.Stamp.RECORD, -1, null, 0, 50_000, true, true, 60_000_000));
  }

  @Test
  void aStreamInTheFormOfEslIsAnInput() {
    Input input =
        program("CREATE STREAM T (k CHAR(8), t TIMESTAMP) ORDER BY t SOURCE 'ticks'")
            .inputs()
            .get(0);

    assertThat(input.topic()).isEqualTo("ticks");
    assertThat(input.timing().column()).isEqualTo(1);
    assertThat(program("CREATE STREAM T (n INT)").inputs())
        .extracting(Input::name)
        .containsExactly("T");
  }

  @Test
  void aProjectWithNoTimedInputHasAClock() {
    String text = "INSERT INTO Beat VALUES (1) OUTPUT EVERY 1 SECOND";

    assertThat(program(text).inputs())
        .singleElement()
        .matches(input -> input.name().equals(Input.CLOCK) && input.timing().clockRuns());
    assertThat(program(text, Target.CASE).inputs().get(0).timing().clockRuns()).isFalse();
  }

  @Test
  void itemsAreNamed() {
    assertThat(
            columns("SELECT K, SUM(V), COUNT(*), v + 1, v AS total, k, count(*) FROM S GROUP BY k"))
        .containsExactly("k", "sum_v", "count", "col4", "total", "k_2", "count_2");
    assertThat(columns("SELECT *, 1 FROM S, (SELECT k, v AS w FROM S) T KEEP LAST"))
        .containsExactly("S_k", "v", "T_k", "w", "col5");
    assertThat(columns("SELECT v, v, 1 AS v_2 FROM S")).containsExactly("v", "v_3", "v_2");
  }

  @Test
  void marksAreBoundInTheOrderOfTheText() {
    Program program = program(S + "CREATE PUBLIC WINDOW W SCHEMA (k STRING) KEEP ALL");

    SnapshotQuery query =
        Compiler.snapshot(
            program,
            "SELECT ? AS a, ? AS b, ? AS c FROM W WHERE k = ? LIMIT ?;",
            Arrays.asList(true, 1.5, 5_000_000_000L, null, 3));

    assertThat(query.schema().types()).containsExactly(Type.BOOLEAN, Type.FLOAT, Type.LONG);
    assertThat(query.selects().get(0).selection().limit().count()).isEqualTo(3);
    assertThatThrownBy(() -> Compiler.snapshot(program, "SELECT ?", List.of(1, 2)))
        .hasMessageContaining("was given 2 parameters");
    assertThatThrownBy(() -> Compiler.snapshot(program, "SELECT ?", List.of(List.of())))
        .hasMessageContaining("parameter 1 is of no type");
  }

  private static List<String> turns(Program program, List<String> order) {
    return order.stream()
        .map(program::operator)
        .filter(
            operator -> operator instanceof Operator.Query || operator instanceof Operator.Removed)
        .map(operator -> label(operator.id()))
        .toList();
  }

  private static List<String> readers(Program program, String channel) {
    return program.channel(channel).readers().stream()
        .map(reader -> label(reader.operator()) + ":" + reader.port())
        .toList();
  }

  private static String label(String id) {
    return id.substring(0, id.indexOf('-'));
  }

  private static Window window(String query) {
    return program(S + query).operators().get(0).sources().get(0).window();
  }

  private static List<Integer> key(String query) {
    return program(S.replace(";", " PROPERTIES PARTITIONED BY = k;") + query)
        .operators(Operator.Sink.class)
        .get(0)
        .key();
  }

  private static List<String> columns(String query) {
    return program(S + query).channel("Result").schema().columns().stream()
        .map(Column::name)
        .toList();
  }
}
