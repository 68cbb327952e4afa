package dev.millrace.engine.relation;

import dev.millrace.engine.expression.ExpressionCompiler;
import dev.millrace.engine.expression.Projection;
import dev.millrace.engine.expression.Scope;
import dev.millrace.model.Row;
import dev.millrace.model.query.Selection;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntConsumer;

/**
 * Gathers the results of a select list. What DISTINCT or LIMIT will drop is dropped along the way,
 * so the top ten of a large window take no more room than a small one.
 */
public final class AnswerRows {
  private static final int PRUNED_FROM = 4096;

  @SuppressWarnings("ArrayRecordComponent")
  private record Candidate(Row row, byte[] place, byte[] sortKey, byte[] limitKey)
      implements Arrangement.Item {}

  private final Projection items;
  private final Arrangement arrangement;
  private final IntConsumer hold;
  private List<Candidate> candidates = new ArrayList<>();
  private long pruneAt = PRUNED_FROM;

  /** {@code hold} is told how many rows are held, as they grow. */
  public AnswerRows(Selection selection, ExpressionCompiler compiler, IntConsumer hold) {
    items = compiler.projection(selection.items());
    arrangement = new Arrangement(selection, compiler);
    this.hold = hold;
  }

  /** Results that ORDER BY cannot tell apart go by their places, and then as they were added. */
  public void add(Scope scope, byte[] place) {
    candidates.add(
        new Candidate(
            items.apply(scope), place, arrangement.sortKey(scope), arrangement.limitKey(scope)));
    if (!arrangement.isDistinct() && !arrangement.isLimited()) {
      hold.accept(candidates.size());
    } else if (candidates.size() >= pruneAt) {
      candidates = arrangement.prune(byPlace());
      hold.accept(candidates.size());
      pruneAt = PRUNED_FROM + 2L * candidates.size();
    }
  }

  /** The results, after which it starts again with none. */
  public List<Row> rows() {
    List<Candidate> kept = arrangement.apply(byPlace());
    candidates = new ArrayList<>();
    pruneAt = PRUNED_FROM;
    hold.accept(kept.size());
    return kept.stream().map(Candidate::row).toList();
  }

  private List<Candidate> byPlace() {
    candidates.sort(Comparator.comparing(Candidate::place, Arrays::compareUnsigned));
    return candidates;
  }
}
