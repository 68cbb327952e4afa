package dev.millrace.planner;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Replays the fuzzer's corpus, and seeded changes of it ({@code -Dmutations}, {@code -Dseed}). */
class CompilerFuzzTest {
  private static final Path CORPUS = Path.of("src/test/resources/fuzz/corpus");
  private static final Pattern TOKEN = Pattern.compile("'[^']*'|[$\\w]+|~~~|\\n|\\S");

  @Test
  void theCorpusCompiles() throws IOException {
    assertThat(corpus()).isNotEmpty().allMatch(CompilerFuzzTarget::compiles);
  }

  @Test
  void changedTextGivesAPlanOrDiagnostics() throws IOException {
    List<List<String>> corpus =
        corpus().stream()
            .map(text -> TOKEN.matcher(text).results().map(token -> token.group()).toList())
            .toList();
    Random random = new Random(Long.getLong("seed", 1));
    int accepted = 0;
    for (int round = Integer.getInteger("mutations", 1_000); round > 0; round--) {
      List<String> tokens = new ArrayList<>(pick(corpus, random));
      do {
        mutate(tokens, random.nextBoolean() ? List.copyOf(tokens) : pick(corpus, random), random);
      } while (random.nextInt(3) == 0);
      String text = String.join(" ", tokens);
      try {
        accepted += CompilerFuzzTarget.compiles(text) ? 1 : 0;
      } catch (RuntimeException | AssertionError fault) {
        throw new AssertionError(text, fault);
      }
    }
    assertThat(accepted).as("changed programs that reach the stager").isPositive();
  }

  private static void mutate(List<String> tokens, List<String> donor, Random random) {
    int at = random.nextInt(tokens.size());
    int from = random.nextInt(donor.size());
    if (random.nextInt(4) == 0) {
      tokens.subList(at, Math.min(tokens.size() - 1, at + random.nextInt(4))).clear();
      tokens.addAll(at, donor.subList(from, Math.min(donor.size(), from + random.nextInt(4))));
      return;
    }
    // Most changes swap what stands between like neighbours, which tends to keep the syntax right.
    List<Integer> starts =
        IntStream.range(0, donor.size())
            .filter(i -> donor.get(i).equals(tokens.get(at)))
            .boxed()
            .toList();
    int start = starts.isEmpty() ? from : pick(starts, random);
    int end = Math.min(tokens.size() - 1, at + 2 + random.nextInt(6));
    int length = donor.subList(start + 1, donor.size()).indexOf(tokens.get(end));
    if (end > at && length >= 0) {
      tokens.subList(at + 1, end).clear();
      tokens.addAll(at + 1, donor.subList(start + 1, start + 1 + length));
    } else {
      tokens.set(at, donor.get(from));
    }
  }

  private static <T> T pick(List<T> choices, Random random) {
    return choices.get(random.nextInt(choices.size()));
  }

  private static List<String> corpus() throws IOException {
    try (Stream<Path> files = Files.list(CORPUS)) {
      return files.sorted().map(Texts::read).toList();
    }
  }
}
