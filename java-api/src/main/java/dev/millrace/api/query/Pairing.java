package dev.millrace.api.query;

import java.util.ArrayList;
import java.util.List;

/** Two queries and what ties their rows together, whatever the window. */
record Pairing(Kind kind, Step left, Step right, List<Tie> ties, List<Condition> conditions) {
  enum Kind {
    BOTH,
    SEQUENCE,
    ABSENCE
  }

  /** An equality of a value of each side. */
  record Tie(Value left, Value right) {
    boolean isOfColumns() {
      return left.formula.level() == Formula.Level.COLUMN
          && right.formula.level() == Formula.Level.COLUMN;
    }
  }

  static Pairing of(Kind kind, Step left, Step right) {
    return new Pairing(kind, left, right, List.of(), List.of());
  }

  Pairing tied(Value own, Value other) {
    return new Pairing(
        kind, left, right, Lists.concat(ties, List.of(new Tie(own, other))), conditions);
  }

  Pairing on(Condition condition) {
    return new Pairing(kind, left, right, ties, Lists.concat(conditions, List.of(condition)));
  }

  Pairing of(Step otherLeft, Step otherRight) {
    return new Pairing(kind, otherLeft, otherRight, ties, conditions);
  }

  String alias() {
    return kind == Kind.ABSENCE ? left.alias() : left.alias() + "_" + rightAlias();
  }

  String rightAlias() {
    return right.alias() + (right.alias().equalsIgnoreCase(left.alias()) ? "_2" : "");
  }

  String leftSource(Script script, boolean timed) {
    return left.render(script, timed && left.isMatch()).asSource(left.alias());
  }

  String rightSource(Script script, boolean timed) {
    return right.render(script, timed && right.isMatch()).asSource(rightAlias());
  }

  Times leftTimes() {
    return Times.of(left, left.alias());
  }

  Times rightTimes() {
    return Times.of(right, rightAlias());
  }

  /** The times of a pair. */
  Times times() {
    return kind == Kind.SEQUENCE
        ? new Times(leftTimes().first(), rightTimes().last())
        : leftTimes().with(rightTimes());
  }

  /** The condition on the times of a sequence, or none. */
  List<String> order() {
    return kind == Kind.SEQUENCE
        ? List.of(leftTimes().last() + " < " + rightTimes().first())
        : List.of();
  }

  String equality(Tie tie) {
    return side(tie.left(), left.alias()) + " = " + side(tie.right(), rightAlias());
  }

  String onClause(List<String> more) {
    List<String> all = new ArrayList<>();
    ties.forEach(tie -> all.add(equality(tie)));
    conditions.forEach(condition -> all.add(condition.conjunct()));
    all.addAll(more);
    return " ON " + (all.isEmpty() ? "TRUE" : String.join(" AND ", all));
  }

  /** The columns of the result, without the times that the sources carry if they are timed. */
  Select select(List<String> from, boolean sourcesTimed) {
    boolean absence = kind == Kind.ABSENCE;
    String star = absence ? Ccl.name(left.alias()) + ".*" : "*";
    if (sourcesTimed && (left.isMatch() || (!absence && right.isMatch()))) {
      star += " EXCEPT (" + Times.FIRST + ", " + Times.LAST + ")";
    }
    Select select = Select.join(from, left.alias(), rightAlias(), star);
    return absence ? select.close() : select;
  }

  private static String side(Value value, String alias) {
    return value.formula.above(Formula.Level.TEST).text().apply(Ccl.name(alias) + ".");
  }
}
