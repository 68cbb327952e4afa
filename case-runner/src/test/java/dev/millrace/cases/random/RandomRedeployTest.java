package dev.millrace.cases.random;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.cases.random.naive.NaiveRun;
import dev.millrace.engine.local.LocalRun;
import dev.millrace.engine.local.RunOptions;
import dev.millrace.engine.local.RunOptions.Restarts;
import dev.millrace.model.ErrorStream;
import dev.millrace.model.Row;
import dev.millrace.model.plan.Input;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.plan.Plan;
import dev.millrace.model.plan.Program;
import dev.millrace.planner.Compiler;
import dev.millrace.planner.format.PlanFormat;
import dev.millrace.planner.stage.Layout;
import dev.millrace.planner.stage.Replan;
import dev.millrace.planner.stage.Stager;
import dev.millrace.planner.stage.StateChange;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/**
 * Random programs are redeployed in mid-stream, on several tasks with shuffled delivery and
 * restarts. {@code -Dredeploy.programs=N -Dredeploy.seed=S} sets how many are run and the first
 * seed.
 */
class RandomRedeployTest {
  private static final int COUNT = Integer.getInteger("redeploy.programs", 30);
  private static final long FIRST_SEED = Long.getLong("redeploy.seed", 1);
  private static final Pattern PUBLIC_WINDOW =
      Pattern.compile("CREATE PUBLIC (?:MASTER )?WINDOW (W\\d) .*");

  /** Each has a key, a window or an input of its own, or wants to share those of the others. */
  private static final List<String> ADDITIONS =
      List.of(
          "INSERT INTO Added SELECT MAX(k), COUNT(*), v, 0.5, 1 SECOND FROM A KEEP 5 SECONDS GROUP BY v",
          "INSERT INTO Added SELECT k, COUNT(*), SUM(v), 0.5, 1 SECOND FROM A KEEP 2 ROWS GROUP BY k",
          "INSERT INTO Added SELECT 'a', COUNT(*), SUM(v), 0.5, 1 SECOND FROM A KEEP 3 ROWS",
          "INSERT INTO Added VALUES ('a', 1, 2, 0.5, 1 SECOND) OUTPUT AT STARTUP",
          "CREATE INPUT STREAM Front SCHEMA R; INSERT INTO Added SELECT * FROM Front");

  @Test
  void statementsAddedAndRemovedAgainLeaveTheOthersAsIfNothingHadHappened() {
    int seeded = 0;
    for (Scenario scenario : scenarios()) {
      Dice dice = new Dice(scenario.seed());
      List<String> statements = new ArrayList<>(scenario.statements());
      List<String> readers = new ArrayList<>();
      for (String statement : scenario.statements()) {
        Matcher window = PUBLIC_WINDOW.matcher(statement.replaceAll("[{}]", ""));
        // A ranked window also has rows in reserve, which a new reader does not get.
        if (window.matches() && !statement.matches(".*(LARGEST|SMALLEST).*")) {
          readers.add("Of" + window.group(1));
          statements.add(
              0,
              "CREATE OUTPUT STREAM Of%1$s SCHEMA R; INSERT INTO Of%1$s SELECT MIN(k), j, SUM(v), COUNT(*), MAX(d) FROM %1$s GROUP BY j"
                  .formatted(window.group(1)));
        }
      }
      Scenario reading = new Scenario(scenario.seed(), List.copyOf(statements), scenario.lines());
      statements.add(0, "CREATE OUTPUT STREAM Added SCHEMA R;" + dice.among(ADDITIONS));
      Program larger = new Scenario(scenario.seed(), statements, List.of()).compile();

      Run run = new Run(scenario, List.of(larger, dice.chance(50) ? larger : reading.compile()));

      assertThat(run.losses).as(scenario.text()).allMatch(loss -> loss.subject().endsWith("Added"));
      Program program = scenario.compile();
      Observed expected =
          Runs.engine(scenario, Stager.plan(program, Layout.of(1)), RunOptions.PLAIN);
      assertThat(new Comparison(program, 0).firstDifference(expected, run.observed))
          .as("seed %d:%n%s", scenario.seed(), String.join(";\n", statements))
          .isEmpty();
      Observed always =
          Runs.engine(reading, Stager.plan(reading.compile(), Layout.of(1)), RunOptions.PLAIN);
      for (String reader : readers) {
        Observed wanted = run.afterFirstCut(always, reader);
        seeded += wanted.rowCount();
        assertThat(
                new Comparison(reading.compile(), 0)
                    .firstDifference(wanted, run.afterFirstCut(run.observed, reader)))
            .as("seed %d:%n%s", scenario.seed(), reading.text())
            .isEmpty();
      }
    }
    assertThat(seeded).as("rows of readers that started from a window's rows").isPositive();
  }

  @Test
  void anyStatementCanBeRemovedAndAddedAgain() {
    int losses = 0;
    for (Scenario scenario : scenarios()) {
      List<String> statements = new ArrayList<>(scenario.statements());
      statements.remove(
          new Dice(scenario.seed())
              .among(
                  statements.stream()
                      .filter(text -> !text.matches("(?s)(CREATE|WINDOW|AGGREGATE) .*"))
                      .toList()));
      Program smaller = new Scenario(scenario.seed(), statements, List.of()).compile();
      try {
        losses += new Run(scenario, List.of(smaller, scenario.compile())).losses.size();
      } catch (RuntimeException e) {
        throw new AssertionError("seed " + scenario.seed() + ":\n" + scenario.text(), e);
      }
    }
    assertThat(losses).isPositive();
  }

  /** RANDOM() follows a row's position, which a statement in front of the others changes. */
  private static List<Scenario> scenarios() {
    return LongStream.iterate(FIRST_SEED, seed -> seed + 1)
        .mapToObj(Scenario::of)
        .filter(each -> !each.drawsRandomNumbers() && isSmall(each))
        .limit(COUNT)
        .toList();
  }

  private static boolean isSmall(Scenario scenario) {
    try {
      Runs.naive(scenario, scenario.compile());
      return true;
    } catch (NaiveRun.TooManyRowsException e) {
      return false;
    }
  }

  /** A scenario that changes to one program after another, each in the middle of a backlog. */
  private static final class Run {
    final Observed observed = new Observed(new TreeMap<>(), new TreeMap<>());
    final List<StateChange> losses = new ArrayList<>();
    private long firstCut = Long.MAX_VALUE;

    Run(Scenario scenario, List<Program> programs) {
      Dice dice = new Dice(scenario.seed() + 1);
      Map<String, Integer> partitions = Map.of("A", dice.between(1, 3));
      Plan plan = Stager.plan(scenario.compile(), new Layout(dice.between(1, 4), partitions));
      RunOptions options =
          RunOptions.PLAIN
              .shuffledBy(scenario.seed())
              .restarting(dice.chance(20) ? Restarts.ALWAYS : Restarts.SOMETIMES);
      LocalRun run = new LocalRun(plan, options, this::published);
      List<List<Line>> backlogs = scenario.backlogs();
      Deque<Program> left = new ArrayDeque<>(programs);
      for (int index = 0; index < backlogs.size(); index++) {
        List<Line> backlog = backlogs.get(index);
        List<String> inputs = plan.program().inputs().stream().map(Input::name).toList();
        for (Line line : backlog.subList(0, backlog.size() - 1)) {
          int input = inputs.indexOf(line.stream());
          run.offer(input, run.partitionOf(input, line.row()), line.row().at(line.time()), null);
        }
        long clock = backlog.get(backlog.size() - 1).time();
        run.heartbeat(clock);
        while (!left.isEmpty() && (index == backlogs.size() - 1 || dice.chance(50))) {
          // Where state is split by the producer's partitions, more of them would lose it.
          if (partitions.get("A") == 1
              || scenario.compile().inputs().get(0).partitionedBy().isEmpty()) {
            partitions = Map.of("A", partitions.get("A") + dice.between(0, 1));
          }
          Replan replan = Replan.of(left.remove(), partitions, plan);
          losses.addAll(replan.losses());
          plan = PlanFormat.read(PlanFormat.write(replan.plan()));
          run = run.redeploy(plan);
          run.heartbeat(clock);
          firstCut = Math.min(firstCut, clock);
        }
        run.settle();
      }
      for (Operator.Publish window : plan.program().publicWindows()) {
        observed
            .windows()
            .put(
                window.window(),
                run.query(
                        Compiler.snapshot(
                            plan.program(), "SELECT * FROM " + window.window(), List.of()))
                    .rows());
      }
      run.close();
    }

    Observed afterFirstCut(Observed all, String stream) {
      return new Observed(
          Map.of(
              stream,
              all.streams().getOrDefault(stream, List.of()).stream()
                  .filter(row -> row.time() > firstCut)
                  .toList()),
          Map.of());
    }

    private void published(String stream, Row row) {
      if (stream.equals(ErrorStream.NAME)) {
        assertThat(row.getString(2)).as(row.getString(3)).isEqualTo("expression");
      } else {
        observed.streams().computeIfAbsent(stream, name -> new ArrayList<>()).add(row);
      }
    }
  }
}
