package dev.millrace.api.query;

import java.util.List;

/** A query as the tree of the calls that made it. */
interface Step {
  /** What a join calls it. */
  String alias();

  /**
   * A new query of its rows.
   *
   * @param timed whether to select the {@link Times}; true only if it {@link #isMatch}
   */
  Select render(Script script, boolean timed);

  /** Whether its rows stand for several others, and so have a first and a last time. */
  default boolean isMatch() {
    return false;
  }

  /** Whether some of its rows are matches found in these sliding slices. */
  default boolean isFoundIn(TimeWindow window) {
    return false;
  }

  /**
   * Its rows once for each of the sliding slices that they belong to, stamped at that slice's
   * close. A match belongs only to the slice that it was found in, though its stamp lies in later
   * ones too.
   */
  default Step spreadOver(TimeWindow window) {
    return isFoundIn(window) ? this : new Spread(this, window);
  }

  /** A query of its rows with their times, whether or not they are matches. */
  default Select renderTimed(Script script) {
    Select select = render(script, isMatch());
    return isMatch() ? select : select.open(this).times(Times.of(this, null)).close();
  }

  /** A stream of the catalog. */
  record Read(String alias) implements Step {
    @Override
    public Select render(Script script, boolean timed) {
      script.reads(alias);
      return Select.of(alias);
    }
  }

  /** A stream that brings its declaration. */
  record Declared(Source source) implements Step {
    @Override
    public String alias() {
      return source.name();
    }

    @Override
    public Select render(Script script, boolean timed) {
      script.reads(source);
      return Select.of(source.name());
    }
  }

  /** {@link Query#assignWatermark}. */
  record Timed(Step input, Watermark watermark) implements Step {
    @Override
    public String alias() {
      return input.alias();
    }

    @Override
    public boolean isMatch() {
      return input.isMatch();
    }

    @Override
    public boolean isFoundIn(TimeWindow window) {
      return input.isFoundIn(window);
    }

    @Override
    public Step spreadOver(TimeWindow window) {
      return new Timed(input.spreadOver(window), watermark);
    }

    @Override
    public Select render(Script script, boolean timed) {
      return script.under(watermark, () -> input.render(script, timed));
    }
  }

  /** {@link Query#unionWith}. */
  record Union(Step left, Step right) implements Step {
    @Override
    public String alias() {
      return left.alias();
    }

    @Override
    public boolean isMatch() {
      return left.isMatch() || right.isMatch();
    }

    @Override
    public boolean isFoundIn(TimeWindow window) {
      return left.isFoundIn(window) || right.isFoundIn(window);
    }

    @Override
    public Step spreadOver(TimeWindow window) {
      return new Union(left.spreadOver(window), right.spreadOver(window));
    }

    @Override
    public Select render(Script script, boolean timed) {
      return timed
          ? left.renderTimed(script).union(right.renderTimed(script))
          : left.render(script, false).union(right.render(script, false));
    }
  }

  /** See {@link #spreadOver}. */
  record Spread(Step input, TimeWindow window) implements Step {
    @Override
    public String alias() {
      return input.alias();
    }

    @Override
    public boolean isMatch() {
      return true;
    }

    @Override
    public Select render(Script script, boolean timed) {
      Select select = input.render(script, timed && input.isMatch()).open(input).window(window);
      return timed && !input.isMatch() ? select.times(Times.of(input, null)) : select;
    }
  }

  /**
   * Aggregates over a KEEP window. WHERE would come after the window, so a filter is a subquery.
   */
  record Kept(Step input, Keep keep, List<Item> keys, List<Aggregate> aggregates) implements Step {
    @Override
    public String alias() {
      return input.alias();
    }

    @Override
    public Select render(Script script, boolean timed) {
      Select rows = input.render(script, false);
      return rows.over(rows.asSource(alias()) + " " + keep)
          .items(Lists.concat(keys, aggregates))
          .groupBy(keys);
    }
  }

  /** A join of KEEP windows. */
  record KeptPairs(Pairing pairing, String leftKeep, String rightKeep) implements Step {
    @Override
    public String alias() {
      return pairing.alias();
    }

    @Override
    public Select render(Script script, boolean timed) {
      return pairing.select(
          List.of(
              pairing.leftSource(script, false) + leftKeep,
              "JOIN "
                  + pairing.rightSource(script, false)
                  + rightKeep
                  + pairing.onClause(List.of())),
          false);
    }
  }
}
