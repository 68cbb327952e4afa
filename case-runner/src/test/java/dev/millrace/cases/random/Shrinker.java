package dev.millrace.cases.random;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Takes statements, optional clauses and lines out of a scenario for as long as it still fails. */
final class Shrinker {
  private final Predicate<Scenario> fails;
  private Scenario smallest;

  private Shrinker(Scenario scenario, Predicate<Scenario> fails) {
    this.smallest = scenario;
    this.fails = fails;
  }

  static Scenario shrink(Scenario scenario, Predicate<Scenario> fails) {
    Shrinker shrinker = new Shrinker(scenario, fails);
    Scenario before;
    do {
      before = shrinker.smallest;
      shrinker.dropStatements();
      shrinker.dropLines();
      shrinker.dropClauses();
    } while (!shrinker.smallest.equals(before));
    return shrinker.smallest;
  }

  private void dropStatements() {
    for (int index = smallest.statements().size() - 1; index >= 0; index--) {
      List<String> statements = new ArrayList<>(smallest.statements());
      String dropped = statements.remove(index);
      List<Line> lines =
          smallest.lines().stream()
              .filter(line -> !dropped.startsWith("CREATE INPUT STREAM " + line.stream() + " "))
              .toList();
      attempt(statements, lines);
    }
  }

  private void dropLines() {
    for (int index = smallest.lines().size() - 2; index >= 0; index--) {
      List<Line> lines = new ArrayList<>(smallest.lines());
      lines.remove(index);
      attempt(smallest.statements(), lines);
    }
  }

  private void dropClauses() {
    for (int index = 0; index < smallest.statements().size(); index++) {
      int open = smallest.statements().get(index).lastIndexOf('{');
      while (open >= 0) {
        List<String> statements = new ArrayList<>(smallest.statements());
        String text = statements.get(index);
        statements.set(
            index, text.substring(0, open) + text.substring(text.indexOf('}', open) + 1));
        attempt(statements, smallest.lines());
        open = text.lastIndexOf('{', open - 1);
      }
    }
  }

  private void attempt(List<String> statements, List<Line> lines) {
    Scenario candidate = new Scenario(smallest.seed(), statements, lines);
    if (fails.test(candidate)) {
      smallest = candidate;
    }
  }
}
