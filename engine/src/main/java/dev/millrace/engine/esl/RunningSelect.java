package dev.millrace.engine.esl;

import dev.millrace.engine.expression.Projection;
import dev.millrace.engine.expression.Scope;
import dev.millrace.engine.relation.AnswerRows;
import dev.millrace.engine.relation.Groups;
import dev.millrace.engine.relation.JoinedRow;
import dev.millrace.model.Row;
import dev.millrace.model.esl.LocalQuery;
import dev.millrace.model.query.Grouping;
import dev.millrace.model.query.Selection;
import dev.millrace.state.bytes.Bytes;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One SELECT of a body. */
final class RunningSelect implements RowSource {
  private final Frame frame;
  private final JoinedRow joined;
  private final Scope scope;
  private final Matches matches;
  private final Projection items;
  private final @Nullable Groups groups;
  private final @Nullable AnswerRows answer;

  /** Whether it has one group even over no rows. Without FROM, a false WHERE gives no row. */
  private final boolean alwaysHasGroup;

  private final BooleanSupplier giveRow = this::giveRow;
  private Predicate<Row> taker = row -> true;
  private boolean wantsMore;

  RunningSelect(LocalQuery.Select select, Frame frame, Row cells) {
    this.frame = frame;
    int sources = select.from().size() + 1;
    scope = frame.newScope(sources, cells);
    joined = new JoinedRow(scope, sources, (source, row) -> {});
    matches = Matches.of(select, joined, frame, cells);
    Selection selection = select.selection();
    items = frame.compiler.projection(selection.items());
    answer =
        selection.comparesResults()
            ? new AnswerRows(selection, frame.compiler, frame.call::hold)
            : null;
    Grouping grouping = select.grouping();
    groups = grouping == null ? null : new Groups(grouping, joined, frame.compiler);
    alwaysHasGroup = grouping != null && grouping.keys().isEmpty() && !select.from().isEmpty();
  }

  @Override
  public boolean forEach(Predicate<Row> next) {
    taker = next;
    boolean whole = groups == null ? matches.forEach(giveRow) : group(groups);
    return answer == null ? whole : answer.rows().stream().allMatch(next);
  }

  private boolean group(Groups all) {
    if (alwaysHasGroup) {
      all.addEmptyGroup();
    }
    matches.forEach(
        () -> {
          all.add();
          frame.call.hold(all.size());
          return true;
        });
    wantsMore = true;
    all.drain(
        satisfiesHaving -> {
          frame.step();
          wantsMore = wantsMore && (!satisfiesHaving || giveRow());
        });
    return wantsMore;
  }

  private boolean giveRow() {
    if (answer == null) {
      return taker.test(items.apply(scope));
    }
    answer.add(scope, Bytes.EMPTY);
    return true;
  }
}
