package dev.millrace.api.query;

import java.util.List;

/** A join or pattern within each slice. An absence is an outer join that found nothing. */
record PairsInSlices(Pairing pairing, TimeWindow window) implements Step {
  @Override
  public String alias() {
    return pairing.alias();
  }

  @Override
  public boolean isMatch() {
    return true;
  }

  @Override
  public boolean isFoundIn(TimeWindow other) {
    return window.slidesWith(other);
  }

  @Override
  public Select render(Script script, boolean timed) {
    if (pairing.left().isFoundIn(window) || pairing.right().isFoundIn(window)) {
      Pairing spread =
          pairing.of(pairing.left().spreadOver(window), pairing.right().spreadOver(window));
      return new PairsInSlices(spread, window.ends()).render(script, timed);
    }
    boolean absence = pairing.kind() == Pairing.Kind.ABSENCE;
    boolean sourcesTimed = timed || pairing.kind() == Pairing.Kind.SEQUENCE;
    List<String> from =
        List.of(
            pairing.leftSource(script, sourcesTimed),
            (absence ? "LEFT JOIN " : "JOIN ")
                + pairing.rightSource(script, sourcesTimed && !absence)
                + pairing.onClause(pairing.order()),
            window.toString());
    Select select = pairing.select(from, sourcesTimed);
    if (absence) {
      select.where("GETTIMESTAMP(" + Ccl.name(pairing.rightAlias()) + ") IS NULL");
    }
    return timed ? select.times(absence ? pairing.leftTimes() : pairing.times()) : select;
  }
}
