package dev.millrace.server.access;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.model.access.User;
import dev.millrace.model.plan.Program;
import dev.millrace.parser.TextLimits;
import dev.millrace.planner.Compiler;
import dev.millrace.planner.declare.Target;
import dev.millrace.planner.load.ProjectText;
import dev.millrace.server.problem.Problem;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the rules let ada, of the group dev, do. In the tables a semicolon parts two rules. */
class RulesTest {
  private static final User ADA = new User("ada", Set.of("dev"));
  private static final InetAddress HERE = InetAddress.getLoopbackAddress();
  private static final String INPUT = "CREATE INPUT STREAM S SCHEMA (n INTEGER)";

  /** Deployed already: it reads the topic raw, and writes the topic clean. */
  private static final Program OTHER =
      compile(
          "other",
          INPUT
              + " PROPERTIES TOPIC = 'raw';"
              + "CREATE OUTPUT STREAM Out PROPERTIES TOPIC = 'clean' AS SELECT n FROM S;"
              + "CREATE MASTER WINDOW W SCHEMA (n INTEGER) KEEP 9 ROWS; INSERT INTO W SELECT n FROM S");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          false | ''
          true  | allow all on * to anyone
          true  | ALLOW query , consume ON x , trades TO user:bob, user:ada  # and so on
          true  | allow consume on tr*s.j* to group:dev
          false | allow consume on Trades to anyone
          false | allow consume on trades.Jump to anyone
          false | allow produce on trades to anyone
          false | allow consume on trades to user:Ada, group:ada, user:dev
          false | allow all on * to anyone; deny consume on trades.JUMPS to group:dev
          false | deny all on trades to user:ada; allow consume on trades.Jumps to user:ada
          true  | allow all on * to anyone; deny consume on trades.Bars to anyone
          true  | allow all on * to anyone from 127.0.0.0/8
          true  | allow all on * to anyone from ::1, 127.0.0.1
          false | allow all on * to anyone from 127.0.0.2/31, 128.0.0.0/1, ::/0
          true  | allow all on * to anyone from 0.0.0.0/0
          true  | allow all on * to anyone from localhost
          false | allow all on * to anyone from *.example.test
          false | allow all on * to anyone; deny all on * to anyone from localhost
          """)
  void mayAdaConsumeTradesJumps(boolean expected, String rules) {
    assertThat(permissions(rules).may(Action.CONSUME, Resource.part("trades", "Jumps")))
        .isEqualTo(expected);
  }

  @Test
  void rangesOfIpv6AndPatternsOfNamesMatch() throws UnknownHostException {
    Caller six = new Caller(null, InetAddress.getByName("[::1]"));
    assertThat(Origins.parse("::/127").test(six)).isTrue();
    assertThat(Origins.parse("::2/127").test(six)).isFalse();
    Caller here = new Caller(null, HERE);
    assertThat(Origins.parse("*" + here.hostName().substring(1)).test(here)).isTrue();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          permit all on * to anyone                    | a rule reads
          allow all on * to anyone except user:bob     | a rule reads
          allow read on * to anyone                    | is not deploy
          allow all on * to ada                        | user:NAME
          deny all on * to user:*                      | user:NAME
          allow all on topics:x to anyone              | topic:NAME
          deny status on trades.Jumps to anyone        | applies to projects
          deny all on * to anyone from 10.0.0.0/33     | 10.0.0.0/8
          deny all on * to anyone from 10.0.0.256      | 10.0.0.0/8
          deny all on * to anyone from 10.0.*          | 10.0.0.0/8
          deny all on * to anyone from 1:2:3           | 10.0.0.0/8
          """)
  void aRuleThatCouldNeverApplyIsRefused(String rule, String hint) {
    assertThatThrownBy(() -> Rules.parse("\n" + rule))
        .hasMessageContaining("line 2: ")
        .hasMessageContaining(hint);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          ; SELECT n FROM S                      | ``                                    | ``
          ; SELECT n FROM S                      | deny consume on p.S to anyone         | consume on p.S
          ; SELECT n FROM S                      | deny produce on p.ERRORS to anyone    | produce on p.ERRORS
          PROPERTIES TOPIC = 'pay'               | ``                                    | consume on topic:pay
          PROPERTIES TOPIC = 'pay'               | allow produce on topic:pay to anyone  | consume on topic:pay
          PROPERTIES TOPIC = 'pay'               | allow consume on topic:p* to anyone   | ``
          PROPERTIES TOPIC = 'other.ERRORS'      | ``                                    | consume on other.ERRORS
          PROPERTIES TOPIC = 'clean'             | allow consume on other to anyone      | consume on topic:clean
          ; CREATE WINDOW M SCHEMA (n INTEGER) MIRROR other.W | allow consume on other to anyone | query on other.w
          ; CREATE WINDOW M SCHEMA (n INTEGER) MIRROR other.W | allow query on other.W to anyone | ``
          PROPERTIES TOPIC = 'later.w.changes'   | allow all on * to anyone; deny query on later.W to anyone | query on later.w
          PROPERTIES TOPIC = 'raw'               | allow consume on other to anyone      | consume on topic:raw
          PROPERTIES TOPIC = 'clean'             | allow all on * to anyone; deny consume on other.Out to anyone | consume on other.Out
          PROPERTIES TOPIC = 'raw'               | allow all on * to anyone; deny consume on other to anyone     | consume on other.S
          PROPERTIES TOPIC = 'millrace-a-nodes'  | allow all on * to anyone              | is internal
          PROPERTIES TOPIC = 'millrace-a-b-0123abcd-S-state-changelog' | allow all on * to anyone | is internal
          ; CREATE OUTPUT STREAM O PROPERTIES TOPIC = 'millrace-a-catalog' AS SELECT n FROM S | allow all on * to anyone | is internal
          ; CREATE OUTPUT STREAM O PROPERTIES TOPIC = 'clean' AS SELECT n FROM S | allow produce on other to anyone | produce on topic:clean
          ; ATTACH OUTPUT ADAPTER a TYPE kafka TO STREAM S PROPERTIES TOPIC = 'pay' | `` | produce on topic:pay
          ; ATTACH OUTPUT ADAPTER a TYPE file TO STREAM S PROPERTIES PATH = 'a.csv' | `` | produce on adapter:file
          ; ATTACH INPUT ADAPTER a TYPE file TO STREAM S PROPERTIES PATH = 'a.csv'  | allow consume on adapter:file to anyone | ``
          ; EXECUTE STATEMENT DATABASE "main" [[DELETE FROM t WHERE n = ?n]] SELECT n FROM S | `` | produce on database:main
          ; SELECT D.m FROM S, (DATABASE "main" SCHEMA (m INTEGER) [[SELECT m FROM t]]) AS D | `` | consume on database:main
          """)
  void aProgramMayUseOnlyWhatItsDeployerMay(String rest, String rules, String refusal) {
    Permissions ada = permissions("allow all on p to user:ada;" + rules);
    DeployAccess access = new DeployAccess(ada, new TopicAccess(ada, List.of(OTHER)));
    Program program = compile("p", INPUT + " " + rest);
    if (refusal.isEmpty()) {
      access.require(program);
    } else {
      assertThatThrownBy(() -> access.require(program))
          .isInstanceOf(Problem.class)
          .hasMessageContaining(refusal);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          SELECT n FROM B
          SELECT A.n FROM A, B WHERE A.n = B.n
          SELECT n FROM A UNION SELECT n FROM B
          SELECT n FROM A WHERE n = (SELECT MAX(n) FROM b)
          SELECT x.n FROM (SELECT n FROM B) AS x
          """)
  void aQueryNeedsEveryWindowThatItReads(String sql) {
    String window =
        "; CREATE PUBLIC WINDOW %s SCHEMA (n INTEGER) KEEP 9 ROWS; INSERT INTO %<s SELECT n FROM S";
    Program program = compile("p", INPUT + window.formatted("A") + window.formatted("B"));
    var query = Compiler.snapshot(program, sql, List.of(), TextLimits.DEFAULT);
    WindowAccess.require(permissions("allow query on p.A, p.B to anyone"), program, query);
    assertThatThrownBy(
            () -> WindowAccess.require(permissions("allow query on p.A to anyone"), program, query))
        .hasMessageContaining("no access rule allows query on p.B to ada");
  }

  @Test
  void bindingAStreamToATopicGivesNoNewRightToTheTopic() {
    Permissions owner =
        permissions(
            "allow all on other to anyone; allow consume on topic:raw to anyone; allow produce on topic:clean to anyone");
    TopicAccess topics = new TopicAccess(owner, List.of(OTHER));
    new DeployAccess(owner, topics).require(OTHER);
    assertThatThrownBy(() -> topics.require(Action.PRODUCE, "raw"))
        .hasMessageContaining("produce on topic:raw");
    assertThatThrownBy(() -> topics.require(Action.CONSUME, "clean"))
        .hasMessageContaining("consume on topic:clean");
  }

  private static Permissions permissions(String rules) {
    return new Permissions(new Caller(ADA, HERE), Rules.parse(rules.replace(';', '\n')));
  }

  private static Program compile(String name, String text) {
    var project = new ProjectText(name, "p.ccl", Map.of("p.ccl", text), Map.of());
    return Compiler.compile(project, Target.CLUSTER, TextLimits.DEFAULT).program();
  }
}
