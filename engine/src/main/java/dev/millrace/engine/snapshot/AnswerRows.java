package dev.millrace.engine.snapshot;

import dev.millrace.engine.expression.Projection;
import dev.millrace.engine.expression.Scope;
import dev.millrace.engine.relation.Arrangement;
import dev.millrace.model.Row;
import dev.millrace.model.query.Selection;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/**
 * Gathers the results of a select list. What DISTINCT or LIMIT will drop is dropped along the way,
 * so the top ten of a large window take no more room than a small one.
 */
final class AnswerRows {
  private static final int PRUNED_FROM = 4096;

  @SuppressWarnings("ArrayRecordComponent")
  private record Candidate(Row row, byte[] place, byte[] sortKey, byte[] limitKey)
      implements Arrangement.Item {}

  private final Projection items;
  private final Arrangement arrangement;
  private final Allowance allowance;
  private List<Candidate> candidates = new ArrayList<>();
  private long pruneAt = PRUNED_FROM;

  AnswerRows(Selection selection, Session session) {
    items = session.compiler().projection(selection.items());
    arrangement = new Arrangement(selection, session.compiler());
    allowance = session.allowance();
  }

  /** Results that ORDER BY cannot tell apart go by their places, and then as they were added. */
  void add(Scope scope, byte[] place) {
    candidates.add(
        new Candidate(
            items.apply(scope), place, arrangement.sortKey(scope), arrangement.limitKey(scope)));
    if (!arrangement.isDistinct() && !arrangement.isLimited()) {
      allowance.hold(candidates.size());
    } else if (candidates.size() >= pruneAt) {
      candidates = arrangement.prune(byPlace());
      allowance.hold(candidates.size());
      pruneAt = PRUNED_FROM + 2L * candidates.size();
    }
  }

  List<Row> rows() {
    List<Candidate> kept = arrangement.apply(byPlace());
    allowance.hold(kept.size());
    return kept.stream().map(Candidate::row).toList();
  }

  private List<Candidate> byPlace() {
    candidates.sort(Comparator.comparing(Candidate::place, Arrays::compareUnsigned));
    return candidates;
  }
}
