package dev.millrace.cases.random;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.cases.CaseRunner;
import dev.millrace.cases.LocalHost;
import dev.millrace.model.expression.AggregateFunction;
import dev.millrace.model.pattern.MatchRule;
import dev.millrace.model.pattern.Shape;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.plan.Plan;
import dev.millrace.model.query.OutputClause;
import dev.millrace.model.window.Capacity;
import dev.millrace.model.window.Lifetime;
import dev.millrace.model.window.Slicing;
import dev.millrace.planner.format.PlanFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Random programs give the same rows in a naive evaluator, as one task, and as many. {@code
 * -Drandom.programs=5000 -Drandom.seed=1} sets how many are run and the first seed.
 */
class RandomProgramTest {
  private static final int USUAL_COUNT = 200;
  private static final int COUNT = Integer.getInteger("random.programs", USUAL_COUNT);
  private static final long FIRST_SEED = Long.getLong("random.seed", 1);
  private static final int FAILURES_SHOWN = Integer.getInteger("random.failures", 1);

  @Test
  void everyWayOfRunningAProgramGivesTheSameRows() {
    List<String> failures = new ArrayList<>();
    Set<String> unseen = constructs();
    int agreed = 0;
    int withTwoExchanges = 0;
    int rows = 0;
    long seed = FIRST_SEED;
    for (; agreed + failures.size() < COUNT && failures.size() < FAILURES_SHOWN; seed++) {
      Scenario scenario = Scenario.of(seed);
      Verdict verdict = Verdict.of(scenario);
      if (verdict.failed()) {
        failures.add(report(scenario, verdict));
      } else if (verdict.kind() == Verdict.Kind.AGREED) {
        Plan plan = Objects.requireNonNull(verdict.split());
        agreed++;
        withTwoExchanges += plan.stages().size() - plan.program().inputs().size() >= 2 ? 1 : 0;
        rows += verdict.expected().rowCount();
        unseen.removeIf(PlanFormat.write(plan)::contains);
      }
    }
    System.out.printf(
        "seeds %d to %d: %d programs agreed on %d rows; %d had two or more exchanges%n",
        FIRST_SEED, seed - 1, agreed, rows, withTwoExchanges);
    if (!failures.isEmpty()) {
      throw new AssertionError(String.join("\n", failures));
    }
    if (COUNT >= USUAL_COUNT) {
      assertThat(withTwoExchanges)
          .as("programs with two or more exchanges")
          .isGreaterThan(COUNT / 2);
      assertThat(rows).as("rows compared").isGreaterThan(COUNT * 20);
      assertThat(unseen).as("constructs that no program used").isEmpty();
    }
  }

  @Test
  void aScenarioIsWrittenAsACaseThatReplays(@TempDir Path folder) throws IOException {
    Scenario scenario = Scenario.of(3);
    Observed expected = Verdict.of(scenario).expected();
    Path file = Files.writeString(folder.resolve("random.cclt"), CaseText.of(scenario, expected));
    List<String> printed = new ArrayList<>();

    new CaseRunner(new LocalHost(3, true, 1)).run(List.of(file), printed::add);

    assertThat(expected.rowCount()).isPositive();
    assertThat(printed).endsWith("1 passed, 0 failed");
  }

  @Test
  void shrinkingKeepsOnlyWhatTheFailureNeeds() {
    Scenario large =
        new Scenario(
            0, List.of("one", "two{ bad}{ fine}", "three"), List.of(Line.clock(1), Line.clock(2)));

    Scenario small = Shrinker.shrink(large, each -> each.text().contains("bad"));

    assertThat(small.text()).isEqualTo("two bad;\n");
    assertThat(small.lines()).hasSize(1);
  }

  /** As they are spelled in a stored plan. */
  private static Set<String> constructs() {
    Set<String> constructs =
        new HashSet<>(Set.of("\"broadcast\":true", "\"otherwise\":[", "\"limit\":"));
    Stream.of(
            Operator.Query.class,
            Operator.OfOneSource.class,
            MatchRule.class,
            Shape.class,
            OutputClause.Rule.class,
            Slicing.class,
            Capacity.class,
            Lifetime.class)
        .flatMap(type -> Stream.of(type.getPermittedSubclasses()))
        .forEach(type -> constructs.add("\"" + type.getSimpleName() + "\""));
    Stream.of("Values", "PARTIAL", "LEFT", "RIGHT", "FULL", "PREV", "CELL", "RANDOM")
        .forEach(word -> constructs.add("\"" + word + "\""));
    Stream.of(AggregateFunction.values())
        .filter(function -> function != AggregateFunction.PLUG_IN)
        // Sketches promise an error bound, not the rows of a naive evaluator.
        .filter(function -> !function.name().startsWith("APPROX_"))
        .forEach(function -> constructs.add("\"" + function + "\""));
    return constructs;
  }

  static String report(Scenario scenario, Verdict verdict) {
    Scenario small = Shrinker.shrink(scenario, each -> isSameFailure(verdict, Verdict.of(each)));
    Verdict last = Verdict.of(small);
    String comment =
        ("seed " + scenario.seed() + ", " + last.kind() + ": " + last.detail())
            .replaceAll("(?m)^", "-- ");
    return "\n" + comment + "\n" + CaseText.of(small, last.expected());
  }

  /** Taking a declaration out gets a program refused too, but in other words. */
  private static boolean isSameFailure(Verdict original, Verdict other) {
    return other.kind() == original.kind()
        && (other.kind() != Verdict.Kind.REFUSED || gist(other).equals(gist(original)));
  }

  private static String gist(Verdict verdict) {
    return verdict.detail().lines().findFirst().orElse("").replaceAll("[0-9]", "");
  }
}
