package dev.millrace.planner.stage;

import dev.millrace.model.Type;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.plan.Channel.Reader;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Chooses the key of a unit that needs an exchange: the widest among those that also suit the most
 * other units, beside it and downstream, since these then share its stage.
 */
final class ChooseKey {
  /** Bounds on the search, which only saves exchanges, so that large programs plan quickly. */
  private static final int STEPS_AHEAD = 6;

  private static final int READERS_ASKED = 64;

  private record Offer(String channel, Expression value, int steps) {}

  private final Flow flow;
  private final List<Unit> units;
  private final Map<String, Integer> unitOfOperator = new HashMap<>();
  private final Map<Offer, BitSet> takers = new HashMap<>();

  ChooseKey(Flow flow, List<Unit> units) {
    this.flow = flow;
    this.units = units;
    for (int index = 0; index < units.size(); index++) {
      for (var operator : units.get(index).operators()) {
        unitOfOperator.put(operator.id(), index);
      }
    }
  }

  /** The parts of the key of a unit that is keyed or free. */
  List<Split> of(Unit unit) {
    if (unit.kind() == Unit.Kind.KEYED) {
      List<Split> fine = unit.best().stream().filter(split -> !isCoarse(split)).toList();
      List<Split> options = fine.isEmpty() ? unit.best() : fine;
      return options.size() == 1 ? options : mostWanted(unit, options);
    }
    List<Split> wanted = new ArrayList<>();
    for (Expression field :
        Provenance.fields(flow.channel(flow.port(unit.leading()).channel()).schema())) {
      Split split = Objects.requireNonNull(unit.splits().by(unit.leading(), field));
      if (!isCoarse(split) && !suited(unit, split).isEmpty()) {
        wanted.add(split);
      }
    }
    return wanted.isEmpty()
        ? List.of(
            Objects.requireNonNull(unit.splits().by(unit.leading(), new Expression.RowTime(0))))
        : mostWanted(unit, wanted);
  }

  private static boolean isCoarse(Split split) {
    return split.keys().values().stream().anyMatch(key -> key.type() == Type.BOOLEAN);
  }

  private List<Split> mostWanted(Unit unit, List<Split> options) {
    BitSet most =
        options.stream()
            .map(split -> suited(unit, split))
            .max(Comparator.comparingInt(BitSet::cardinality))
            .orElseThrow();
    return options.stream().filter(split -> suited(unit, split).equals(most)).toList();
  }

  /** The keyed units that could use the split. */
  private BitSet suited(Unit unit, Split split) {
    BitSet suited = downstream(split, STEPS_AHEAD);
    Expression key = Objects.requireNonNull(split.keys().get(unit.leading()));
    suited.or(takers(new Offer(flow.port(unit.leading()).channel(), key, STEPS_AHEAD)));
    return suited;
  }

  private BitSet downstream(Split split, int steps) {
    BitSet suited = new BitSet();
    if (steps > 0) {
      split
          .carried()
          .forEach(
              (channel, values) ->
                  values.forEach(value -> suited.or(takers(new Offer(channel, value, steps - 1)))));
    }
    return suited;
  }

  private BitSet takers(Offer offer) {
    BitSet known = takers.get(offer);
    if (known != null) {
      return known;
    }
    BitSet suited = new BitSet();
    List<Reader> readers = flow.readers(offer.channel());
    for (Reader reader : readers.subList(0, Math.min(readers.size(), READERS_ASKED))) {
      int index = Objects.requireNonNull(unitOfOperator.get(reader.operator()));
      Unit unit = units.get(index);
      Split split = unit.splits().by(reader, offer.value());
      if (split != null && split.keys().size() >= unit.keyedInlets()) {
        suited.or(downstream(split, offer.steps()));
        if (unit.kind() == Unit.Kind.KEYED) {
          suited.set(index);
        }
      }
    }
    takers.put(offer, suited);
    return suited;
  }
}
