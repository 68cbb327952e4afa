package dev.millrace.cases.random;

import dev.millrace.cases.random.naive.NaiveRun;
import dev.millrace.engine.local.RunOptions;
import dev.millrace.engine.local.RunOptions.Restarts;
import dev.millrace.model.diagnostic.RefusedException;
import dev.millrace.model.plan.Input;
import dev.millrace.model.plan.Plan;
import dev.millrace.model.plan.Program;
import dev.millrace.planner.format.PlanFormat;
import dev.millrace.planner.stage.Layout;
import dev.millrace.planner.stage.Stager;
import dev.millrace.state.store.MemoryStore;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What came of running a scenario in every way: naively, as one task, and split, with shuffled
 * delivery and restarts, from its stored plan.
 *
 * @param expected the rows of the run that the other one should have matched
 * @param split the plan with several tasks, once it is made
 */
record Verdict(Kind kind, String detail, Observed expected, @Nullable Plan split) {
  /** How a scenario ended. */
  enum Kind {
    AGREED,
    TOO_LARGE,
    REFUSED,
    CRASHED,
    ONE_TASK_DIFFERS_FROM_NAIVE,
    SPLIT_DIFFERS_FROM_ONE_TASK
  }

  private static final Observed NOTHING = new Observed(Map.of(), Map.of());

  static Verdict of(Scenario scenario) {
    Observed expected = NOTHING;
    try {
      Program program = scenario.compile();
      // A stand-in for RANDOM() still shows whether the program makes too many rows.
      Observed naive = Runs.naive(scenario, program);
      boolean drawsNumbers = scenario.drawsRandomNumbers();
      expected = drawsNumbers ? NOTHING : naive;
      Observed whole = Runs.engine(scenario, Stager.plan(program, Layout.of(1)), RunOptions.PLAIN);
      Optional<String> difference = new Comparison(program, 1e-7).firstDifference(naive, whole);
      if (difference.isPresent() && !drawsNumbers) {
        return new Verdict(Kind.ONE_TASK_DIFFERS_FROM_NAIVE, difference.get(), naive, null);
      }
      return ofSplit(scenario, program, whole);
    } catch (NaiveRun.TooManyRowsException e) {
      return new Verdict(Kind.TOO_LARGE, "", NOTHING, null);
    } catch (RefusedException e) {
      return new Verdict(Kind.REFUSED, String.valueOf(e.getMessage()), NOTHING, null);
    } catch (RuntimeException e) {
      List<String> top = Stream.of(e.getStackTrace()).limit(6).map(frame -> "at " + frame).toList();
      return new Verdict(Kind.CRASHED, e + "\n" + String.join("\n", top), expected, null);
    }
  }

  boolean failed() {
    return kind != Kind.AGREED && kind != Kind.TOO_LARGE;
  }

  private static Verdict ofSplit(Scenario scenario, Program program, Observed whole) {
    Dice dice = new Dice(scenario.seed());
    Map<String, Integer> inputPartitions = new HashMap<>();
    for (Input input : program.inputs()) {
      if (scenario.drawsRandomNumbers()) {
        // RANDOM() is seeded by a position, of which the partition and offset are parts.
        inputPartitions.put(input.name(), 1);
      } else if (dice.chance(25)) {
        inputPartitions.put(input.name(), dice.between(1, 4));
      }
    }
    Layout layout = new Layout(dice.between(2, 5), inputPartitions);
    Plan plan = PlanFormat.read(PlanFormat.write(Stager.plan(program, layout)));
    RunOptions options =
        RunOptions.PLAIN
            .shuffledBy(scenario.seed())
            .restarting(dice.chance(20) ? Restarts.ALWAYS : Restarts.SOMETIMES)
            .storedIn(MemoryStore::new, dice.chance(30) ? 1 : RunOptions.PLAIN.cacheBytes());
    String how =
        "%s, restarts %s, %d bytes of cache: "
            .formatted(layout, options.restarts(), options.cacheBytes());
    return new Comparison(program, 0)
        .firstDifference(whole, Runs.engine(scenario, plan, options))
        .map(
            difference ->
                new Verdict(Kind.SPLIT_DIFFERS_FROM_ONE_TASK, how + difference, whole, plan))
        .orElse(new Verdict(Kind.AGREED, "", whole, plan));
  }
}
