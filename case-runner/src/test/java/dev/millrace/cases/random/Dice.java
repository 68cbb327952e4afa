package dev.millrace.cases.random;

import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;

/** Seeded choices. */
final class Dice {
  private final SplittableRandom random;

  Dice(long seed) {
    random = new SplittableRandom(seed);
  }

  boolean chance(int percent) {
    return random.nextInt(100) < percent;
  }

  int between(int least, int most) {
    return random.nextInt(least, most + 1);
  }

  <T> T among(List<T> options) {
    return options.get(random.nextInt(options.size()));
  }

  String of(String... options) {
    return among(List.of(options));
  }

  /** Sometimes a clause, in the braces that tell the shrinker that it can go. */
  String maybe(int percent, Supplier<String> clause) {
    return chance(percent) ? "{" + clause.get() + "}" : "";
  }

  String seconds() {
    return between(1, 6) + " SECONDS";
  }
}
