package dev.millrace.engine.join;

import dev.millrace.engine.expression.Condition;
import dev.millrace.engine.operator.OperatorContext;
import dev.millrace.engine.relation.Finder;
import dev.millrace.engine.relation.JoinedRow;
import dev.millrace.engine.result.Publisher;
import dev.millrace.model.expression.Expressions;
import dev.millrace.model.plan.Joins;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.query.Search;
import org.jspecify.annotations.Nullable;

/**
 * Turns each change of a window into the joined rows that enter and leave the whole current join,
 * and tells their groups. Joined rows are not stored, but found again as they leave, unless that
 * could give other values: then a {@link Ledger} has them.
 */
final class WholeJoin {
  private final JoinedRow joined;
  private final JoinTrigger trigger;
  private final Finder[][] containing;
  private final PaddedRows[] padded;
  private final Condition onEntry;
  private final JoinGroups groups;
  private final @Nullable Ledger ledger;

  WholeJoin(Operator.Join plan, JoinParts parts, Publisher publisher, OperatorContext context) {
    joined = parts.joined();
    trigger = parts.trigger();
    containing = new Finder[joined.sourceCount()][];
    padded = new PaddedRows[joined.sourceCount()];
    for (int source = 0; source < padded.length; source++) {
      containing[source] = parts.finders().of(Search.results(plan.links(), source));
      padded[source] =
          new PaddedRows(
              plan.links(), source, parts.finders(), joined, parts.sources().get(source)::hide);
    }
    onEntry = context.compiler().condition(Expressions.allOf(Joins.onEntry(plan)));
    groups = new JoinGroups(plan, publisher, context);
    ledger =
        JoinExpressions.ofEachRow(plan).allMatch(Expressions::isPure)
            ? null
            : new Ledger(context.state().part("ledger"), groups.inputTypes());
  }

  JoinGroups groups() {
    return groups;
  }

  /** The row must be in its source's indexes, whether it comes or goes. */
  void follow(int source, Change change) {
    boolean comes = change.kind() != Change.Kind.LEAVES;
    if (comes) {
      forEachWith(source, change, () -> enter(change.kind() == Change.Kind.ARRIVES));
    }
    trigger.setRepeating(true);
    if (!comes && ledger != null) {
      ledger.takeAllWith(source, change.id(), groups::remove);
    } else if (!comes) {
      forEachWith(source, change, this::leave);
    }
    padded[source].forEach(change.id(), change.row(), withRow -> followPadded(withRow == comes));
    trigger.setRepeating(false);
  }

  private void forEachWith(int source, Change change, Runnable found) {
    joined.bind(source, change.row(), change.id());
    for (Finder finder : containing[source]) {
      finder.visit(found);
    }
  }

  private void followPadded(boolean enters) {
    if (enters) {
      trigger.setRepeating(false);
      enter(false);
      trigger.setRepeating(true);
    } else {
      leave();
    }
  }

  private void enter(boolean arrival) {
    if (onEntry.holds(joined.scope())) {
      Contribution contribution = groups.contributionOf(joined);
      if (ledger == null || ledger.add(contribution)) {
        groups.add(contribution, arrival);
      }
    }
  }

  private void leave() {
    Contribution contribution =
        ledger == null ? groups.contributionOf(joined) : ledger.take(joined.identity());
    if (contribution != null) {
      groups.remove(contribution);
    }
  }
}
