package dev.millrace.api.query;

import java.time.Duration;
import java.util.List;

/** A pattern that is bounded by the time between its rows: CCL's MATCHING. */
record PairsWithin(Pairing pairing, Duration length) implements Step {
  @Override
  public String alias() {
    return pairing.alias();
  }

  @Override
  public boolean isMatch() {
    return true;
  }

  @Override
  public Select render(Script script, boolean timed) {
    boolean absence = pairing.kind() == Pairing.Kind.ABSENCE;
    Select select =
        pairing.select(
            List.of(
                pairing.leftSource(script, true) + ", " + pairing.rightSource(script, !absence),
                matching()),
            true);
    pairing.ties().stream()
        .filter(tie -> !tie.isOfColumns())
        .forEach(tie -> select.where(pairing.equality(tie)));
    pairing.conditions().forEach(condition -> select.where(condition.conjunct()));
    pairing.order().forEach(select::where);
    Times times = absence ? new Times(pairing.leftTimes().first(), "NOW()") : pairing.times();
    if (!absence && (pairing.left().isMatch() || pairing.right().isMatch())) {
      // MATCHING knows only when an inner match was published, not when it began.
      select.where("%s - %s < %s".formatted(times.last(), times.first(), Ccl.interval(length)));
    }
    return timed ? select.times(times) : select;
  }

  private String matching() {
    String operator =
        switch (pairing.kind()) {
          case BOTH -> " && ";
          case SEQUENCE -> ", ";
          case ABSENCE -> ", !";
        };
    List<String> ties =
        pairing.ties().stream().filter(Pairing.Tie::isOfColumns).map(pairing::equality).toList();
    return "MATCHING [%s: %s%s%s]%s"
        .formatted(
            Ccl.interval(length),
            Ccl.name(pairing.left().alias()),
            operator,
            Ccl.name(pairing.rightAlias()),
            ties.isEmpty() ? "" : " ON " + String.join(" AND ", ties));
  }
}
