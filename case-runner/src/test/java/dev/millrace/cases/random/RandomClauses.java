package dev.millrace.cases.random;

/** Writes KEEP and OUTPUT clauses. */
record RandomClauses(Dice dice) {
  /** Policies and their PER. Only an unnamed window may be UNGROUPED. */
  String keep(boolean unnamed) {
    String policies =
        switch (dice.between(0, 9)) {
          case 0, 1, 2 -> lifetime();
          case 3, 4, 5, 6 -> capacity();
          case 7, 8 -> capacity() + " KEEP " + lifetime();
          default -> "ALL";
        };
    if (policies.equals("ALL")) {
      return "KEEP ALL";
    }
    if (dice.chance(55)) {
      return "KEEP "
          + policies
          + "{ PER "
          + dice.of("k", "k", "k", "j", "j", "k, j", "j PER k", "v % 2")
          + "}";
    }
    return "KEEP " + policies + dice.maybe(unnamed ? 15 : 0, () -> " UNGROUPED");
  }

  String timeSlices() {
    String sizes =
        dice.chance(45)
            ? "TUMBLING (" + dice.seconds()
            : "SLIDING (" + dice.seconds() + ", " + dice.between(1, 3) + " SECONDS";
    return " WINDOW " + sizes + dice.of("", " OFFSET BY 1 SECOND") + ")";
  }

  /** Sessions, or slices of rows. */
  String groupSlices() {
    String size = dice.between(1, 4) + " ROWS";
    return " WINDOW "
        + dice.of(
            "SESSION (" + dice.seconds() + ")",
            "SESSION (1 SECOND)",
            "TUMBLING (" + size + ")",
            "SLIDING (" + size + ", " + dice.between(1, 3) + " ROWS)");
  }

  String ticks() {
    return dice.chance(85)
        ? "EVERY " + dice.seconds() + (dice.chance(20) ? " OFFSET BY 500 MILLISECONDS" : "")
        : "AT ('00:00:12', '00:00:20', '00:00:31')";
  }

  /** A rule without ticks. */
  String rule() {
    String rows = dice.between(1, 3) + " ROWS";
    return dice.of(
        "EVERY " + rows,
        "AFTER " + rows,
        "AFTER " + dice.seconds(),
        "AFTER " + dice.seconds(),
        "FIRST WITHIN " + rows,
        "FIRST WITHIN " + dice.seconds(),
        "ON ARRIVAL",
        "ON CHANGE");
  }

  String outputGroups() {
    return dice.chance(35) ? dice.of(" PER k", " PER k", " PER j", " PER k, j", " UNGROUPED") : "";
  }

  String orderAndLimit() {
    return dice.maybe(70, () -> " ORDER BY " + dice.of("v", "v DESC", "k DESC, j", "j"))
        + dice.maybe(
            70, () -> " LIMIT " + dice.between(1, 2) + dice.of("", "", " OFFSET 1", " PER k"));
  }

  private String lifetime() {
    return switch (dice.between(0, 9)) {
      case 0, 1 -> "FOR d";
      case 2, 3 -> "EVERY " + dice.seconds() + dice.of("", " OFFSET BY 1 SECOND");
      case 4 -> "UNTIL ('00:00:15', '00:00:22')";
      default -> dice.seconds();
    };
  }

  private String capacity() {
    int count = dice.between(1, 3);
    return switch (dice.between(0, 9)) {
      case 0, 1 -> "LAST";
      case 2, 3, 4 -> count + " ROWS";
      case 5 -> "EVERY " + count + " ROWS";
      case 6 -> dice.of("", "", "EVERY ") + count + " BUCKETS BY " + dice.of("k", "j", "v");
      default ->
          count
              + dice.of(" LARGEST", " SMALLEST")
              + dice.of("", "", " DISTINCT")
              + " ROWS BY "
              + dice.of("v", "v", "j, v", "k");
    };
  }
}
