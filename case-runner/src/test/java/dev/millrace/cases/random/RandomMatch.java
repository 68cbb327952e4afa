package dev.millrace.cases.random;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;

/** Writes a SELECT with a pattern or a sequence, which has the five columns of every stream. */
final class RandomMatch {
  private final Dice dice;
  private final Catalog catalog;
  private final RandomClauses clauses;
  private final int limit;
  private final List<String> matched = new ArrayList<>();
  private final List<String> negated = new ArrayList<>();
  private final List<String> conditions = new ArrayList<>();

  /** A query that is triggered by the first {@code limit} entries of the catalog alone. */
  RandomMatch(Dice dice, Catalog catalog, int limit) {
    this.dice = dice;
    this.catalog = catalog;
    this.limit = limit;
    clauses = new RandomClauses(dice);
  }

  String write() {
    return dice.chance(60) ? pattern() : sequence();
  }

  private String pattern() {
    int kind = dice.between(0, 9);
    String term = kind < 7 ? inOrder(dice.between(kind < 4 ? 1 : 2, 3), 1) : term(0);
    if (kind < 3) {
      term = term + ", " + negation();
    } else if (kind == 3) {
      term = negation() + ", " + term;
    }
    List<String> aliases = new ArrayList<>(matched);
    aliases.addAll(negated);
    if (dice.chance(40)) {
      Collections.swap(aliases, 0, dice.between(0, aliases.size() - 1));
    }
    String shared = catalog.before(limit).name();
    String from =
        aliases.stream()
            .map(
                alias -> (dice.chance(50) ? shared : catalog.before(limit).name()) + " AS " + alias)
            .collect(Collectors.joining(", "));
    String once =
        dice.maybe(35, () -> dice.chance(50) ? " ONCE" : " ONCE (" + dice.among(matched) + ")");
    String on = ties(aliases);
    for (int count = dice.between(0, 2); count > 0; count--) {
      conditions.add(expressions(List.of(dice.among(aliases), dice.among(matched))).condition());
    }
    if (!negated.isEmpty() && dice.chance(30)) {
      conditions.add(dice.among(negated) + dice.of(".v > ", ".j = ") + dice.among(matched) + ".j");
    }
    return select(
        from + " MATCHING" + once + " [" + dice.between(2, 8) + " SECONDS: " + term + "]" + on,
        expressions(matched),
        true);
  }

  private String term(int depth) {
    if (matched.size() >= 3 || dice.chance(depth * 55)) {
      return alias(matched);
    }
    return switch (dice.between(0, 9)) {
      case 0, 1, 2 -> "(" + term(depth + 1) + " && " + term(depth + 1) + ")";
      case 3, 4, 5 -> "(" + term(depth + 1) + " || " + term(depth + 1) + ")";
      case 6 -> "((%1$s, %2$s) || %3$s)".formatted(alias(matched), alias(matched), reuse());
      case 7 -> "(" + inOrder(2, depth + 1) + ")";
      default -> "[" + dice.between(1, 4) + " SECONDS: " + inOrder(2, depth + 1) + "]";
    };
  }

  /** Another branch over the last two aliases. */
  private String reuse() {
    return dice.of("(%2$s, %1$s)", "%1$s && %2$s", "%1$s", "%2$s")
        .formatted(matched.get(matched.size() - 2), matched.get(matched.size() - 1));
  }

  private String inOrder(int terms, int depth) {
    StringBuilder text = new StringBuilder(term(depth));
    for (int count = 1; count < terms; count++) {
      text.append(dice.chance(30) ? ", " + negation() : "").append(", ").append(term(depth));
    }
    return text.toString();
  }

  private String negation() {
    if (!negated.isEmpty() && dice.chance(30)) {
      return "!" + dice.among(negated);
    }
    return dice.chance(80)
        ? "!" + alias(negated)
        : "!(" + alias(negated) + " || " + alias(negated) + ")";
  }

  private String alias(List<String> kind) {
    String alias = "p" + (matched.size() + negated.size());
    kind.add(alias);
    return alias;
  }

  private String ties(List<String> aliases) {
    List<String> ties = new ArrayList<>();
    String column = dice.of(".k", ".k", ".j");
    int kind = aliases.size() == 1 ? -1 : dice.between(0, 9);
    if (kind >= 4) {
      ties.add(aliases.stream().map(each -> each + column).collect(Collectors.joining(" = ")));
    } else if (kind == 3) {
      aliases.stream()
          .skip(1)
          .forEach(each -> conditions.add(each + column + " = " + dice.among(matched) + column));
    }
    while (kind >= 0 && dice.chance(kind < 3 ? 55 : 10)) {
      ties.add(
          dice.among(aliases)
              + dice.of(".j = ", ".v % 2 = ")
              + dice.among(aliases)
              + dice.of(".j", ".v"));
    }
    return ties.isEmpty() ? "" : "{ ON " + String.join(" AND ", ties) + "}";
  }

  private String sequence() {
    List<String> variables = new ArrayList<>();
    for (int count = dice.between(1, 4); count > 0; count--) {
      boolean star = dice.chance(55);
      String name = alias(matched);
      variables.add((star ? "*" : "") + name);
      if (dice.chance(star ? 95 : 70)) {
        conditions.add(runCondition(name));
      }
      if (dice.chance(15)) {
        conditions.add(runValue(name) + dice.of(" > 1", " < 4", " <> 2"));
      }
    }
    return select(
        catalog.before(limit).name()
            + " AS ("
            + String.join(", ", variables)
            + ")"
            + dice.maybe(60, () -> " PARTITION BY " + dice.of("k", "k", "j % 2", "k, v > 2"))
            + dice.maybe(60, () -> " WITHIN " + dice.between(2, 9) + " SECONDS"),
        expressions(matched).with(() -> runValue(dice.among(matched))),
        false);
  }

  private String runCondition(String name) {
    return switch (dice.between(0, 9)) {
      case 0, 1, 2, 3 -> name + dice.of(".v > 0", ".v > 1", ".v < 4", ".j <> 1", ".v > 3");
      case 4, 5 -> name + dice.of(".v >= ", ".v <> ", ".v <= ") + name + ".previous.v";
      case 6 -> name + dice.of(".v >= ", ".j <> ") + runValue(dice.among(matched));
      default -> expressions(List.of(name, dice.among(matched))).condition();
    };
  }

  private String runValue(String name) {
    return dice.of(
            "COUNT(*%s)",
            "COUNT(%s)",
            "CCOUNT(%s)",
            "SUM(*%s.v)",
            "MIN(*%s.v)",
            "MAX(*%1$s.v - %1$s.previous.j)",
            "FIRST(%s).v",
            "LAST(%s).j",
            "FIRST(%s).previous.v",
            "%s.previous.previous.v")
        .formatted(name);
  }

  private RandomExpressions expressions(List<String> aliases) {
    RandomExpressions row = new RandomExpressions(dice, aliases, List.of());
    if (!catalog.variables.isEmpty() && dice.chance(30)) {
      row = row.with(() -> dice.among(catalog.variables));
    }
    return catalog.drawsRandomNumbers && dice.chance(30)
        ? row.with(() -> "TO_LONG(RANDOM() * 5)")
        : row;
  }

  private String select(String from, RandomExpressions row, boolean mayArrange) {
    String where =
        conditions.isEmpty()
            ? ""
            : conditions.stream()
                .map(condition -> "{ AND " + condition + "}")
                .collect(Collectors.joining("", " WHERE TRUE", ""));
    String key = row.column("k");
    if (dice.chance(20)) {
      return "SELECT %s AS k, MAX(%s) AS j, %s AS v, 0.5 AS f, 2 SECONDS AS d\n  FROM %s%s%s GROUP BY %1$s"
          .formatted(
              key,
              row.column("j"),
              row.integerAggregate(),
              from,
              dice.maybe(30, () -> " WINDOW TUMBLING (" + dice.seconds() + ")"),
              where);
    }
    // The value tells which rows have matched.
    String value =
        matched.stream()
            .map(alias -> "COALESCE(" + alias + ".v, 6)")
            .reduce(row.integer(), (sum, next) -> "COALESCE(" + sum + ", 0) * 7 + " + next);
    String output = dice.chance(25) ? clauses.ticks() : clauses.rule();
    return "SELECT %s AS k, %s AS j, (%s) %% %s AS v, 0.5 AS f, %s AS d\n  FROM %s%s%s%s"
        .formatted(
            key,
            row.small(),
            value,
            dice.of("6", "101"),
            row.column("d"),
            from,
            where,
            mayArrange && dice.chance(15) ? clauses.orderAndLimit() : "",
            dice.maybe(12, () -> " OUTPUT " + output + clauses.outputGroups()));
  }
}
