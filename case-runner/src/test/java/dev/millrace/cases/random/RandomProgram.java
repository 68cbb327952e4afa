package dev.millrace.cases.random;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Writes the statements of a random program. Braces surround the parts that are optional. */
final class RandomProgram {
  static final List<String> PREAMBLE =
      List.of(
          "CREATE SCHEMA R (k STRING, j INTEGER, v LONG, f FLOAT, d INTERVAL)",
          "CREATE PARAMETER INTEGER step = 1",
          "CREATE FUNCTION fold(n LONG) RETURNS LONG WHILE n > 3 DO n = n / 2; END WHILE; RETURN n; END FUNCTION",
          "AGGREGATE digest(n LONG) : LONG « TABLE t(d LONG) AS VALUES (1); INITIALIZE: ITERATE: « UPDATE t SET d = (d * 3 + COALESCE(n, 2)) % 7; INSERT INTO RETURN SELECT d FROM t; » »",
          "AGGREGATE total(x LONG) : LONG « TABLE t(n LONG); INITIALIZE: ITERATE: « INSERT INTO t VALUES (x); INSERT INTO RETURN SELECT COALESCE(SUM(n), 0) FROM t; » »",
          "WINDOW AGGREGATE total(x LONG) : LONG « TABLE t(n LONG) AS VALUES (0); INITIALIZE: ITERATE: « UPDATE t SET n = n + COALESCE(x, 0); INSERT INTO RETURN SELECT n FROM t; » EXPIRE: « UPDATE t SET n = n - COALESCE(oldest(x), 0); » »");

  private final Dice dice;
  private final Catalog catalog;
  private final RandomClauses clauses;
  private final List<String> declarations = new ArrayList<>(PREAMBLE);
  private final List<String> statements = new ArrayList<>();
  private int inputs;

  private RandomProgram(Dice dice) {
    this.dice = dice;
    catalog = new Catalog(dice);
    clauses = new RandomClauses(dice);
  }

  static List<String> write(Dice dice) {
    RandomProgram program = new RandomProgram(dice);
    program.declareInputs();
    program.nameTheRest();
    for (int index = program.inputs; index < program.catalog.entries.size(); index++) {
      program.declare(index);
      program.feed(index);
    }
    program.catalog.variables.forEach(program::assign);
    return program.inSomeOrder();
  }

  private void declareInputs() {
    for (String name : List.of("A", "B", "C").subList(0, dice.among(List.of(1, 1, 2, 2, 3)))) {
      String property =
          dice.of(
              "PARTITIONED BY = 'k'",
              "PARTITIONED BY = 'k'",
              "PARTITIONED BY = 'k, j'",
              "OUT OF ORDER DELAY = 2 SECONDS");
      addInput(name, dice.chance(40) ? " PROPERTIES " + property : "");
    }
    if (dice.chance(15)) {
      addInput("Known", " PROPERTIES REFERENCE = TRUE");
    }
  }

  private void addInput(String name, String properties) {
    declarations.add("CREATE INPUT STREAM " + name + " SCHEMA R" + properties);
    catalog.entries.add(new Catalog.Entry(name, false));
    inputs++;
  }

  private void nameTheRest() {
    for (int number = 1, count = dice.between(2, 6); number <= count; number++) {
      boolean isWindow = number < count && dice.chance(35);
      catalog.entries.add(new Catalog.Entry((isWindow ? "W" : "S") + number, isWindow));
    }
    if (dice.chance(25)) {
      catalog.variables.addAll(dice.chance(30) ? List.of("x", "y") : List.of("x"));
    }
  }

  private void declare(int index) {
    Catalog.Entry entry = catalog.entries.get(index);
    if (!entry.isWindow()) {
      String key =
          dice.maybe(50, () -> " PROPERTIES KEY = '" + dice.of("k", "k", "j", "k, j") + "'");
      declarations.add("CREATE OUTPUT STREAM " + entry.name() + " SCHEMA R" + key);
      return;
    }
    boolean mirrored = dice.chance(10);
    declarations.add(
        "CREATE %s%sWINDOW %s SCHEMA R %s%s"
            .formatted(
                dice.maybe(60, () -> "PUBLIC "),
                mirrored ? "MASTER " : "",
                entry.name(),
                clauses.keep(false),
                dice.maybe(40, () -> " INSERT REMOVED INTO " + streamAfter(index))));
    if (mirrored) {
      declarations.add(
          "CREATE PUBLIC WINDOW Copy%1$s SCHEMA R MIRROR %1$s".formatted(entry.name()));
    }
  }

  private String streamAfter(int index) {
    List<Catalog.Entry> later = catalog.entries.subList(index + 1, catalog.entries.size());
    return dice.among(later.stream().filter(entry -> !entry.isWindow()).toList()).name();
  }

  private void feed(int index) {
    Catalog.Entry entry = catalog.entries.get(index);
    String into = "INSERT INTO " + entry.name() + " ";
    if (entry.isWindow() && dice.chance(20)) {
      String column = dice.of("k", "j");
      statements.add(
          into
              + "SELECT a.* FROM %s AS a LEFT JOIN %s AS b ON a.%3$s = b.%3$s WHERE b.%3$s IS NULL"
                  .formatted(catalog.streamBefore(index), entry.name(), column));
    } else if (entry.isWindow() && dice.chance(40)) {
      statements.add(into + "SELECT * FROM " + catalog.streamBefore(index));
    } else if (index + 1 < catalog.entries.size() && dice.chance(10)) {
      statements.add(
          "INSERT WHEN v > %s THEN %s WHEN k = 'a' THEN %s {ELSE %s }%s"
              .formatted(
                  threshold(), entry.name(), streamAfter(index), entry.name(), query(index)));
    } else {
      statements.add(into + query(index));
    }
    if (dice.chance(20)) {
      statements.add(into + query(index));
    }
    if (dice.chance(5)) {
      statements.add(
          into
              + "SELECT * FROM %s UNION SELECT * FROM %s"
                  .formatted(catalog.streamBefore(index), catalog.streamBefore(index)));
    }
    if (dice.chance(8)) {
      String when = dice.of("AT STARTUP", clauses.ticks());
      statements.add(
          into
              + "VALUES ('a', 1, "
              + threshold()
              + ", 0.5, 3 SECONDS), ('b', 2, 3, 1.5, 1 SECOND){ OUTPUT "
              + when
              + "}");
    }
    while (entry.isWindow() && dice.chance(40)) {
      statements.add(edit(entry.name(), index));
    }
  }

  private String threshold() {
    return catalog.variables.isEmpty() || dice.chance(50) ? "2" : dice.among(catalog.variables);
  }

  private String query(int index) {
    return dice.chance(12)
        ? new RandomMatch(dice, catalog, index).write()
        : new RandomQuery(dice, catalog, index, 0).write();
  }

  private String trigger(int limit) {
    RandomExpressions row = new RandomExpressions(dice, List.of("t"), List.of());
    return "ON "
        + catalog.streamBefore(limit)
        + " AS t"
        + dice.maybe(50, () -> " WHEN " + row.condition());
  }

  private String edit(String window, int index) {
    String where =
        "{ WHERE "
            + dice.of(
                "w.k = t.k",
                "w.k = t.k",
                "w.j = t.j",
                "w.k = t.k AND w.j = t.j",
                "w.j = t.v",
                "w.k = t.k AND w.v < " + threshold(),
                "w.v < t.v")
            + "}";
    if (dice.chance(40)) {
      return trigger(index) + " DELETE FROM " + window + " AS w" + where;
    }
    String set =
        dice.of(
            "v = w.v + t.v",
            "v = t.v, f = w.f + 1",
            "v = w.j, j = t.j",
            "k = t.k, d = t.d",
            "v = " + threshold());
    String otherwise =
        " OTHERWISE INSERT " + dice.of("t.k", "t.k", "t.k", "'a'") + ", t.j, t.v, t.f, t.d";
    return trigger(index)
        + " UPDATE "
        + window
        + " AS w SET "
        + set
        + where
        + dice.maybe(60, () -> otherwise);
  }

  private void assign(String variable) {
    declarations.add("CREATE VARIABLE LONG " + variable + "{ = 2}");
    String other = dice.among(catalog.variables);
    statements.add(
        trigger(dice.chance(50) ? inputs : catalog.entries.size())
            + " SET "
            + variable
            + " = "
            + dice.of("t.v", "t.j", "(" + other + " + t.v) % 5")
            + dice.maybe(20, () -> ", " + other + " = " + variable + " + 1"));
  }

  /** Text order decides who sees a row first, so it must not always be the order of the flow. */
  private List<String> inSomeOrder() {
    for (int swaps = dice.between(0, 3); swaps > 0; swaps--) {
      int last = statements.size() - 1;
      Collections.swap(statements, dice.between(0, last), dice.between(0, last));
    }
    declarations.addAll(statements);
    return declarations;
  }
}
