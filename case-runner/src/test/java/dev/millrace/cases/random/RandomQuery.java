package dev.millrace.cases.random;

import java.util.ArrayList;
import java.util.List;

/** Writes one SELECT, which has the five columns of every stream. */
final class RandomQuery {
  private enum Shape {
    STREAM,
    WINDOW,
    SLICE,
    SLICE_JOIN,
    OVER,
    STREAM_JOIN,
    WINDOW_JOIN
  }

  private final Dice dice;
  private final Catalog catalog;
  private final RandomClauses clauses;
  private final int limit;
  private final int nesting;
  private final Shape shape;
  private final boolean aggregates;
  private final List<String> aliases = new ArrayList<>();
  private final List<String> conditions = new ArrayList<>();
  private String lead = "a";
  private boolean outer;

  /** A query that is triggered by the first {@code limit} entries of the catalog alone. */
  RandomQuery(Dice dice, Catalog catalog, int limit, int nesting) {
    this.dice = dice;
    this.catalog = catalog;
    this.limit = limit;
    this.nesting = nesting;
    clauses = new RandomClauses(dice);
    shape =
        dice.among(
            List.of(
                Shape.STREAM,
                Shape.STREAM,
                Shape.WINDOW,
                Shape.WINDOW,
                Shape.WINDOW,
                Shape.SLICE,
                Shape.SLICE,
                Shape.SLICE_JOIN,
                Shape.OVER,
                Shape.STREAM_JOIN,
                Shape.STREAM_JOIN,
                Shape.WINDOW_JOIN));
    aggregates =
        shape != Shape.OVER && dice.chance(shape == Shape.WINDOW || shape == Shape.SLICE ? 75 : 35);
  }

  String write() {
    String from = from();
    RandomExpressions row = expressions();
    List<String> groups = dice.chance(aggregates ? 85 : 25) ? row.groups() : List.of();
    boolean ticks = dice.chance(12);
    String rule = !ticks && dice.chance(18) ? clauses.rule() : "";
    boolean arranges = (ticks || isJoin() || isSliced()) && dice.chance(25);
    boolean distinct = arranges && dice.chance(40);
    boolean comparesRows = distinct || rule.equals("ON CHANGE");

    StringBuilder text = new StringBuilder(distinct ? "SELECT {DISTINCT }" : "SELECT ");
    text.append(aggregates ? groupItems(row, groups, comparesRows) : rowItems(row, comparesRows));
    text.append("\n  FROM ").append(from).append(where(row));
    if (!groups.isEmpty() && (aggregates || !isSliced())) {
      text.append(" GROUP BY ").append(String.join(", ", groups));
    }
    text.append(
        dice.maybe(
            aggregates ? 20 : 0,
            () -> " HAVING " + dice.of("COUNT(*) > 1", "v < 9", "COUNT(*) <> 2")));
    text.append(arranges ? clauses.orderAndLimit() : "");
    if (ticks) {
      text.append(
          "{ OUTPUT " + dice.of("", "ALL ") + clauses.ticks() + clauses.outputGroups() + "}");
    } else if (!rule.isEmpty() && !(isSliced() && rule.equals("ON ARRIVAL"))) {
      text.append("{ OUTPUT " + rule + clauses.outputGroups() + "}");
    }
    return text.toString();
  }

  private boolean isSliced() {
    return shape == Shape.SLICE || shape == Shape.SLICE_JOIN;
  }

  private boolean isJoin() {
    return shape == Shape.STREAM_JOIN || shape == Shape.WINDOW_JOIN;
  }

  private String from() {
    aliases.add("a");
    return switch (shape) {
      case STREAM, OVER -> stream("a");
      case WINDOW -> window("a", catalog.before(limit));
      case SLICE -> stream("a") + (dice.chance(55) ? clauses.timeSlices() : clauses.groupSlices());
      case SLICE_JOIN -> join() + clauses.timeSlices();
      case STREAM_JOIN, WINDOW_JOIN -> join();
    };
  }

  private String stream(String alias) {
    boolean nested = nesting == 0 && dice.chance(8);
    String source =
        nested
            ? "(" + new RandomQuery(dice, catalog, limit, 1).write() + ")"
            : catalog.streamBefore(limit);
    return source + " AS " + alias;
  }

  private String window(String alias, Catalog.Entry entry) {
    boolean asDeclared = entry.isWindow() && dice.chance(85);
    return entry.name() + " AS " + alias + (asDeclared ? "" : " " + keepOn(entry));
  }

  /** Often the clause that another statement has on this source, so that the two may share it. */
  private String keepOn(Catalog.Entry entry) {
    return catalog.latestKeep.compute(
        entry, (unused, latest) -> latest != null && dice.chance(40) ? latest : clauses.keep(true));
  }

  private String join() {
    aliases.addAll(List.of("b", "c", "e").subList(0, dice.among(List.of(1, 1, 1, 1, 1, 2, 2, 3))));
    lead = dice.chance(75) ? "a" : dice.among(aliases);
    boolean commas = dice.chance(35);
    String column = dice.of("k", "k", "j");
    StringBuilder text = new StringBuilder(joinSource("a"));
    for (int index = 1; index < aliases.size(); index++) {
      String alias = aliases.get(index);
      String on = link(alias, aliases.subList(0, index), dice.chance(80) ? column : "j");
      if (commas) {
        conditions.add(on);
        text.append(", ").append(joinSource(alias));
      } else {
        String kind = dice.of(" ", " ", " LEFT ", " LEFT ", " RIGHT ", " FULL ");
        outer |= !kind.isBlank();
        text.append(kind);
        text.append("JOIN ").append(joinSource(alias)).append(" ON ").append(on);
      }
    }
    return text.toString();
  }

  private String joinSource(String alias) {
    if (shape == Shape.WINDOW_JOIN) {
      return window(alias, catalog.before(limit));
    }
    return alias.equals(lead) || shape == Shape.SLICE_JOIN
        ? stream(alias)
        : window(alias, catalog.readWithoutTrigger(limit));
  }

  private String link(String alias, List<String> earlier, String column) {
    String other = dice.among(earlier);
    String tie =
        dice.chance(75)
            ? other + "." + column + " = " + alias + "." + column
            : dice.of(
                other + ".j = " + alias + ".v",
                other + ".v % 2 = " + alias + ".v % 2",
                "COALESCE(" + other + ".j, 0) = " + alias + ".j",
                other + ".v < " + alias + ".v");
    String third = dice.among(earlier);
    return tie
        + dice.maybe(
            30,
            () ->
                " AND "
                    + dice.of(
                        third + ".j = " + alias + ".j",
                        third + ".v = " + alias + ".j",
                        third + ".v <> " + alias + ".v",
                        alias + ".v > 1"));
  }

  private RandomExpressions expressions() {
    RandomExpressions row = new RandomExpressions(dice, aliases, List.of());

    if (!catalog.variables.isEmpty() && dice.chance(30)) {
      row = row.with(() -> dice.among(catalog.variables));
    }
    if (dice.chance(8)) {
      row = row.with(this::scalarSubquery);
    }
    if (dice.chance(4)) {
      row = row.with(() -> "TO_LONG(NOW(), 'seconds') % 4");
    }
    if (catalog.drawsRandomNumbers && dice.chance(30)) {
      row = row.with(() -> "TO_LONG(RANDOM() * 5)");
    }
    if (shape != Shape.WINDOW_JOIN && dice.chance(20)) {
      row = row.with(() -> "PREV(" + lead + ".v" + dice.of("", "", ", 2") + ")");
    }
    if (shape == Shape.STREAM_JOIN && !aggregates && !outer && dice.chance(30)) {
      String window = lead.equals("a") ? "b" : "a";
      row = row.with(() -> dice.of("FIRST(", "LAST(", "PREV(") + window + ".v)");
    }
    if (shape == Shape.WINDOW && !aggregates && dice.chance(60)) {
      row = row.with(() -> dice.of("FIRST(a.v)", "LAST(a.v)", "FIRST(a.v, 1)", "a[1].v"));
    }
    return row;
  }

  private String scalarSubquery() {
    String item = dice.of("MAX(s.v)", "COUNT(*)", "s.v");
    return "(SELECT "
        + item
        + " FROM "
        + window("s", catalog.readWithoutTrigger(limit)).replaceAll("[{}]", "")
        + ")";
  }

  private String where(RandomExpressions row) {
    if (conditions.isEmpty()) {
      return dice.maybe(35, () -> " WHERE " + row.condition());
    }
    return " WHERE "
        + String.join(" AND ", conditions)
        + dice.maybe(25, () -> " AND " + row.condition());
  }

  private String rowItems(RandomExpressions row, boolean comparesRows) {
    if (shape == Shape.OVER) {
      return RandomOver.items(dice, row, comparesRows);
    }
    return items(
        row.text(),
        row.small(),
        row.integer(),
        comparesRows || dice.chance(15) ? "0.5" : row.real(),
        dice.chance(15) ? "3 SECONDS" : row.column("d"));
  }

  private String groupItems(RandomExpressions row, List<String> groups, boolean comparesRows) {
    return items(
        groupColumn(row, groups, "k"),
        groupColumn(row, groups, "j"),
        row.integerAggregate()
            + (isSliced() && dice.chance(20)
                ? dice.of(
                    " + TO_LONG(WINDOW_START, 'seconds')",
                    " + TO_LONG(WINDOW_END, 'millis') % 7",
                    " + COUNT(*) FILTER (WHERE GETTIMESTAMP(a) < WINDOW_START + 1 SECOND)")
                : ""),
        comparesRows ? "0.5" : row.plain().realAggregate(),
        dice.of("2 SECONDS", "MAX(" + row.column("d") + ")"));
  }

  private String groupColumn(RandomExpressions row, List<String> groups, String name) {
    for (String group : groups) {
      if (group.endsWith("." + name) || (name.equals("j") && group.contains(".v"))) {
        return group;
      }
    }
    if (dice.chance(25)) {
      return dice.of("MIN(", "MAX(") + row.column(name) + ")";
    }
    if (name.equals("k") && dice.chance(10)) {
      return "RIGHT(STRING_AGG(" + row.column("k") + ", ''), 2)";
    }
    return shape != Shape.WINDOW_JOIN && shape != Shape.SLICE_JOIN && dice.chance(55)
        ? row.column(name)
        : row.orderedAggregate(name);
  }

  private static String items(String k, String j, String v, String f, String d) {
    return "%s AS k, %s AS j, %s AS v, %s AS f, %s AS d".formatted(k, j, v, f, d);
  }
}
