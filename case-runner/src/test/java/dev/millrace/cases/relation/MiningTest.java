package dev.millrace.cases.relation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.millrace.engine.local.RunOptions;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The mining library against plain implementations of the same algorithms. */
class MiningTest {
  private static final String LISTS =
      "IMPORT 'millrace:mining'; CREATE INPUT STREAM S SCHEMA (list STRING, label STRING);";

  private record Example(List<String> features, String label) {}

  @Test
  void theClassifierPredictsAsAPlainOneDoes() {
    List<Example> examples = examples(new SplittableRandom(1), 1_500);
    try (Project project =
        new Project(LISTS + "SELECT naive_bayes(list, label) FROM S;", 1, RunOptions.PLAIN)) {
      examples.forEach(
          each -> project.offer("S", 1, String.join(",", each.features()), each.label()));
      assertThat(correctIfAsPlain(project, examples)).isGreaterThan(examples.size() / 2);
    }
  }

  /** The Elec2 data as CSV with a header: six numbers from 0 to 1, and then the class. */
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  @EnabledIfSystemProperty(named = "elec", matches = ".+", disabledReason = "needs -Delec=FILE")
  void theSameOnTheElectricityData(boolean withPrevious) throws IOException {
    String features =
        IntStream.rangeClosed(1, 6)
            .mapToObj(i -> "TO_LONG(f" + i + " * 100)")
            .collect(Collectors.joining(" || ',' || "));
    String text =
        """
        IMPORT 'millrace:mining';
        CREATE INPUT STREAM S SCHEMA (f1 FLOAT, f2 FLOAT, f3 FLOAT, f4 FLOAT, f5 FLOAT, f6 FLOAT, target STRING);
        SELECT naive_bayes(%s, target) FROM S;
        """
            .formatted(features + (withPrevious ? " || ',' || COALESCE(PREV(target), '-')" : ""));
    List<Example> examples = new ArrayList<>();
    List<String> lines = Files.readAllLines(Path.of(System.getProperty("elec")));
    try (Project project = new Project(text, 1, RunOptions.PLAIN)) {
      for (String line : lines.subList(1, lines.size())) {
        List<String> fields = List.of(line.split(",", -1));
        List<Double> numbers = fields.subList(0, 6).stream().map(Double::valueOf).toList();
        List<String> bins =
            new ArrayList<>(numbers.stream().map(x -> "" + (long) (x * 100)).toList());
        if (withPrevious) {
          bins.add(examples.isEmpty() ? "-" : examples.get(examples.size() - 1).label());
        }
        examples.add(new Example(bins, fields.get(6)));
        project.offer("S", 1, Stream.concat(numbers.stream(), Stream.of(fields.get(6))).toArray());
      }
      int correct = correctIfAsPlain(project, examples);
      System.out.printf(
          "previous label %s: %d of %d right, %.1f%%%n",
          withPrevious, correct, examples.size(), 100.0 * correct / examples.size());
    }
  }

  /** Compares every prediction and its probability, and says how many were right. */
  private static int correctIfAsPlain(Project project, List<Example> examples) {
    project.reach(1);
    assertThat(project.published("ERRORS")).isEmpty();
    List<List<@Nullable Object>> rows = project.published("Result");
    assertThat(rows).hasSameSizeAs(examples);
    Map<String, Integer> classes = new LinkedHashMap<>();
    Map<List<Object>, Integer> counts = new HashMap<>();
    Map<Integer, Set<String>> seen = new HashMap<>();
    int correct = 0;
    for (int row = 0; row < rows.size(); row++) {
      Example example = examples.get(row);
      Map<String, Double> scores = new LinkedHashMap<>();
      classes.forEach(
          (label, n) -> {
            BigDecimal sum = BigDecimal.ZERO;
            for (int i = 0; i < example.features().size(); i++) {
              int count = counts.getOrDefault(List.of(i, example.features().get(i), label), 0);
              sum =
                  sum.add(
                      new BigDecimal(StrictMath.log((count + 1.0) / (n + seen.get(i).size() + 1))));
            }
            scores.put(label, StrictMath.log(n) + sum.doubleValue());
          });
      String best = scores.keySet().stream().max(Comparator.comparing(scores::get)).orElse(null);
      assertThat(rows.get(row).get(1)).as("row %d", row).isEqualTo(best);
      if (best != null) {
        double total =
            scores.values().stream().mapToDouble(score -> Math.exp(score - scores.get(best))).sum();
        assertThat((Double) rows.get(row).get(2)).isCloseTo(1 / total, within(1e-9));
      }
      correct += example.label().equals(best) ? 1 : 0;
      classes.merge(example.label(), 1, Integer::sum);
      for (int i = 0; i < example.features().size(); i++) {
        counts.merge(List.of(i, example.features().get(i), example.label()), 1, Integer::sum);
        seen.computeIfAbsent(i, place -> new HashSet<>()).add(example.features().get(i));
      }
    }
    return correct;
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6})
  void aprioriFindsWhatBruteForceDoes(int seed) {
    SplittableRandom random = new SplittableRandom(seed);
    int kinds = 9;
    int[] baskets =
        IntStream.range(0, 40 * seed)
            .map(i -> random.nextInt(1 << kinds) & (random.nextInt(1 << kinds) | 0b10111))
            .toArray();
    int percent = 5 * (1 + seed % 4);
    List<List<Object>> expected = new ArrayList<>();
    for (int set = 1; set < 1 << kinds; set++) {
      int wanted = set;
      long count = IntStream.of(baskets).filter(basket -> (basket & wanted) == wanted).count();
      if (100 * count >= (long) percent * baskets.length) {
        expected.add(
            List.of(9L, String.join(",", items(set)), (long) Integer.bitCount(set), count));
      }
    }
    String text =
        LISTS
            + "SELECT apriori(list, %d / 100.0) FROM S WINDOW TUMBLING (10 SECONDS);"
                .formatted(percent);
    try (Project project = new Project(text, 1, RunOptions.PLAIN)) {
      for (int basket : baskets) {
        List<String> items = new ArrayList<>(items(basket));
        Collections.shuffle(items, new Random(random.nextLong()));
        project.offer("S", 1, String.join(", ", items));
      }
      project.reach(10);
      assertThat(expected).anyMatch(row -> (long) row.get(2) > 1);
      assertThat(project.published("Result")).containsExactlyInAnyOrderElementsOf(expected);
    }
  }

  private static List<String> items(int set) {
    return BitSet.valueOf(new long[] {set}).stream().mapToObj(bit -> "i" + bit).toList();
  }

  @Test
  void theTreeIsThatOfAPlainLearner() {
    List<Example> examples = examples(new SplittableRandom(2), 1_000);
    List<List<Object>> leaves = new ArrayList<>();
    grow(examples, List.of(), 3, leaves);
    String text =
        LISTS + "SELECT decision_tree(list, label, 3) FROM S WINDOW TUMBLING (10 SECONDS);";
    try (Project project = new Project(text, 1, RunOptions.PLAIN)) {
      examples.forEach(
          each -> project.offer("S", 1, String.join(",", each.features()), each.label()));
      project.reach(10);
      assertThat(project.published("Result")).hasSizeGreaterThan(20).isEqualTo(leaves);
    }
  }

  private static void grow(
      List<Example> examples, List<String> rule, int depth, List<List<Object>> leaves) {
    Map<String, List<Example>> classes = split(examples, Example::label);
    int best = -1;
    double purest = 0;
    for (int place = 0; place < 4 && depth > 0 && classes.size() > 1; place++) {
      int at = place;
      Collection<List<Example>> branches =
          split(examples, each -> each.features().get(at)).values();
      double purity = 0;
      for (List<Example> branch : branches) {
        purity +=
            split(branch, Example::label).values().stream()
                    .mapToDouble(same -> Math.pow(same.size(), 2))
                    .sum()
                / branch.size();
      }
      if (branches.size() > 1 && purity > purest + 1e-9) {
        best = place;
        purest = purity;
      }
    }
    int place = best;
    if (place < 0) {
      List<Example> most =
          classes.values().stream().max(Comparator.comparing(List::size)).orElseThrow();
      leaves.add(
          List.of(
              9L,
              String.join(",", rule),
              most.get(0).label(),
              (long) examples.size(),
              (long) most.size()));
      return;
    }
    split(examples, each -> each.features().get(place))
        .forEach(
            (value, branch) ->
                grow(
                    branch,
                    Stream.concat(rule.stream(), Stream.of((place + 1) + "=" + value)).toList(),
                    depth - 1,
                    leaves));
  }

  private static Map<String, List<Example>> split(
      List<Example> examples, Function<Example, String> by) {
    return examples.stream().collect(Collectors.groupingBy(by, TreeMap::new, Collectors.toList()));
  }

  /** Three classes, which follow from two of the four features but for one row in five. */
  private static List<Example> examples(SplittableRandom random, int count) {
    List<Example> examples = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      int[] values = {random.nextInt(3), random.nextInt(20), random.nextInt(4), random.nextInt(2)};
      int label = random.nextInt(5) == 0 ? random.nextInt(3) : (values[0] + values[2]) / 2;
      examples.add(
          new Example(IntStream.of(values).mapToObj(value -> "v" + value).toList(), "c" + label));
    }
    return examples;
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6})
  void intervalsCoalesceAndUntilHoldsAsOnSetsOfPoints(int seed) {
    String text =
        """
        IMPORT 'millrace:mining';
        CREATE INPUT STREAM S SCHEMA (q BOOLEAN, a LONG, b LONG);
        INSERT INTO Spans SELECT coalesce_intervals(a, b) FROM S WHERE NOT q;
        INSERT INTO Reached SELECT holds_until(q, a, b, 50) FROM S;
        """;
    SplittableRandom random = new SplittableRandom(seed);
    BitSet p = new BitSet();
    BitSet q = new BitSet();
    List<List<Long>> spans = new ArrayList<>();
    List<List<Long>> reached = new ArrayList<>();
    try (Project project = new Project(text, 1, RunOptions.PLAIN)) {
      for (long second = 0; second < 900; second++) {
        boolean isQ = random.nextInt(60) == 0;
        int start = random.nextInt(400);
        int stop = start + random.nextInt(6);
        project.offer("S", second, isQ, start, stop);
        (isQ ? q : p).set(start, stop);
        if (!isQ && start < stop) {
          spans.add(List.of(second, p.previousClearBit(start) + 1L, (long) p.nextClearBit(start)));
        }
        int goal = q.nextSetBit(50);
        if (reached.isEmpty() && goal >= 0 && goal <= p.nextClearBit(50)) {
          reached.add(List.of(second, (long) goal));
        }
      }
      project.reach(900);
      assertThat(project.published("Spans")).isEqualTo(spans);
      assertThat(project.published("Reached")).isNotEmpty().isEqualTo(reached);
    }
  }
}
