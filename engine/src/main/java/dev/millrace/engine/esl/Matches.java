package dev.millrace.engine.esl;

import dev.millrace.engine.expression.Condition;
import dev.millrace.engine.expression.Scope;
import dev.millrace.engine.relation.Finders;
import dev.millrace.engine.relation.JoinedRow;
import dev.millrace.engine.relation.OrderedMatches;
import dev.millrace.model.Row;
import dev.millrace.model.esl.LocalQuery;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.expression.Expressions;
import dev.millrace.model.query.JoinConditions;
import dev.millrace.model.query.Link;
import dev.millrace.model.query.Probe;
import dev.millrace.model.query.Probes;
import dev.millrace.model.query.Search;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** FROM and WHERE of one SELECT of a body. */
interface Matches {
  /**
   * Puts each joined row in place, oldest first with the leftmost table varying slowest, for as
   * long as the action returns true. It says whether it always did.
   */
  boolean forEach(BooleanSupplier action);

  /** The joined row has one source more than FROM has entries. */
  static Matches of(LocalQuery.Select select, JoinedRow joined, Frame frame, Row cells) {
    List<LocalQuery.From> from = select.from();
    if (from.isEmpty()) {
      Condition where = frame.compiler.condition(select.where());
      return action -> !where.holds(joined.scope()) || action.getAsBoolean();
    }
    return from.size() == 1 && from.get(0) instanceof LocalQuery.Stored stored
        ? ofTable(stored.table(), select.where(), joined.scope(), frame)
        : ofJoin(select, joined, frame, cells);
  }

  private static Matches ofTable(int table, @Nullable Expression where, Scope scope, Frame frame) {
    TableCursor cursor =
        new TableCursor(frame, table, List.of(), Expressions.conjuncts(where), scope);
    Condition condition = where == null ? null : frame.compiler.condition(where);
    return action -> {
      cursor.open();
      while (cursor.next()) {
        scope.setSource(0, cursor.row());
        if ((condition == null || condition.holds(scope)) && !action.getAsBoolean()) {
          return false;
        }
      }
      return true;
    };
  }

  /** The searches start from one more source, of a single row, so that any table can come first. */
  private static Matches ofJoin(
      LocalQuery.Select select, JoinedRow joined, Frame frame, Row cells) {
    List<LocalQuery.From> from = select.from();
    int start = from.size();
    List<Link> links = new ArrayList<>(select.links());
    links.add(new Link(Link.Kind.INNER, null));
    JoinConditions join = new JoinConditions(links, select.where(), List.of());
    List<Search> searches = Search.results(links, start);
    List<Probe> probes = Probes.of(join, searches, source -> from.get(source).arguments());
    Cursors cursors = new Cursors(from, join, frame, joined.scope(), cells);
    Finders finders = new Finders(join, probes, cursors, joined, frame.compiler);
    OrderedMatches matches =
        new OrderedMatches(
            joined,
            finders.of(searches),
            held -> {
              frame.call.hold(held);
              return true;
            });
    Row single = new Row(0);
    return action -> {
      joined.bind(start, single, 0);
      boolean whole = matches.forEach(action);
      cursors.endRun();
      return whole;
    };
  }
}
