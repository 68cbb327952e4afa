package dev.millrace.cases.random;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The streams and windows of a random program, in an order that triggers follow: a statement is
 * triggered only by those before its destination, so every loop has a read that does not trigger.
 */
final class Catalog {
  /** A stream or a named window. */
  record Entry(String name, boolean isWindow) {}

  final List<Entry> entries = new ArrayList<>();
  final List<String> variables = new ArrayList<>();
  final Map<Entry, String> latestKeep = new HashMap<>();
  final boolean drawsRandomNumbers;
  private final Dice dice;

  Catalog(Dice dice) {
    this.dice = dice;
    drawsRandomNumbers = dice.chance(6);
  }

  /** One of the first {@code limit}, the last ones more often, so that chains grow long. */
  Entry before(int limit) {
    return entries.get(dice.between(dice.chance(60) ? Math.max(0, limit - 2) : 0, limit - 1));
  }

  String streamBefore(int limit) {
    Entry entry = before(limit);
    return entry.isWindow() ? streamBefore(limit - 1) : entry.name();
  }

  /** For a read that does not trigger: now and then one that closes a loop. */
  Entry readWithoutTrigger(int limit) {
    return dice.chance(15) ? dice.among(entries) : before(limit);
  }
}
