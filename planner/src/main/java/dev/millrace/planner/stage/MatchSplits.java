package dev.millrace.planner.stage;

import dev.millrace.model.expression.Expression;
import dev.millrace.model.pattern.MatchKey;
import dev.millrace.model.pattern.RowSequence;
import dev.millrace.model.plan.Channel.Reader;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.query.Results;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The splits of a pattern or a sequence: those of its keys that suit its results too. */
final class MatchSplits implements Splits {
  private final Outcome outcome;
  private final boolean hasKeys;
  private final boolean isSequence;
  private final List<Split> named = new ArrayList<>();

  MatchSplits(Operator.Match match, Flow flow) {
    outcome = Outcome.of(match, flow);
    List<MatchKey> keys = match.rule().keys();
    hasKeys = !keys.isEmpty();
    isSequence = match.rule() instanceof RowSequence;
    for (MatchKey key : keys) {
      if (outcome.needs().stream().allMatch(need -> need.isMetByAny(key.inMatches()))) {
        Map<Reader, Expression> ofPorts = new LinkedHashMap<>();
        key.ofSources()
            .forEach(value -> ofPorts.put(new Reader(match.id(), ofPorts.size()), value));
        Results results = match.results();
        named.add(
            new Split(
                ofPorts,
                Map.of(
                    results.into(),
                    Provenance.through(results.selection().items(), key.inMatches()))));
      }
    }
  }

  @Override
  public @Nullable Split by(Reader inlet, Expression key) {
    return named.stream()
        .filter(split -> key.equals(split.keys().get(inlet)))
        .findFirst()
        .orElse(null);
  }

  @Override
  public List<Split> named() {
    return named;
  }

  @Override
  public String obstacle() {
    if (hasKeys) {
      return "no column fits the matching and "
          + outcome.needs().stream().map(Need::what).collect(Collectors.joining(" and "));
    }
    return isSequence
        ? "the sequence has no PARTITION BY column"
        : "ON does not tie all the aliases of the pattern by one value of each stream";
  }
}
