package dev.millrace.engine.pattern;

import dev.millrace.engine.expression.Condition;
import dev.millrace.engine.expression.ExpressionCompiler;
import dev.millrace.engine.expression.Scope;
import dev.millrace.engine.operator.OperatorContext;
import dev.millrace.model.Micros;
import dev.millrace.model.Row;
import dev.millrace.model.pattern.Keeping;
import dev.millrace.model.pattern.RowPattern;
import dev.millrace.state.PagedMap;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What becomes of an arriving row of one alias: what it cancels, and how long it is stored. */
final class Intake {
  /** The expiry of a row that can be part of no later match. */
  static final long USELESS = Long.MIN_VALUE;

  private record Earlier(RowsByKey rows, long span, long lifetime) {}

  private record Use(long lifetime, List<Earlier> earlier) {}

  private final int alias;
  private final Scope scope;
  private final Scope quiet;
  private final Condition filter;
  private final List<Use> uses = new ArrayList<>();
  private final @Nullable RowsByKey cancelled;
  private final Condition cancels;

  Intake(
      int alias, RowPattern pattern, Keeping keeping, AliasRows[] stored, OperatorContext context) {
    this.alias = alias;
    ExpressionCompiler compiler = context.compiler();
    scope = context.newScope(stored.length);
    quiet = Matchers.quietScope(stored.length, context.trigger());
    filter = compiler.condition(pattern.aliases().get(alias).filter());
    for (Keeping.Use use : keeping.uses()) {
      uses.add(
          new Use(
              use.lifetime(),
              use.earlier().stream()
                  .map(
                      each ->
                          new Earlier(
                              new RowsByKey(each.rows(), stored, compiler),
                              each.span(),
                              each.lifetime()))
                  .toList()));
    }
    Keeping.Cancel cancel = keeping.cancels();
    cancelled = cancel == null ? null : new RowsByKey(cancel.rows(), stored, compiler);
    cancels = compiler.condition(cancel == null ? null : cancel.condition());
  }

  /** Whether the row is one of this alias. The other methods are about the row last given here. */
  boolean takes(Row row) {
    scope.setSource(alias, row);
    quiet.setSource(alias, row);
    return filter.holds(scope);
  }

  /** Removes the stored rows that this negated row has made useless. */
  void cancel() {
    PagedMap bucket = cancelled == null ? null : cancelled.find(scope);
    if (cancelled == null || bucket == null) {
      return;
    }
    for (PagedMap.Item item = bucket.first(); item != null; ) {
      Candidate candidate = cancelled.rows.read(item);
      scope.setSource(cancelled.alias, candidate.row());
      if (cancels.holds(scope)) {
        byte[] place = item.key();
        cancelled.rows.remove(candidate);
        item = bucket.isEmpty() ? null : bucket.higher(place);
      } else {
        item = bucket.next(item);
      }
    }
  }

  /** The instant from which the row can be part of no match, given the rows before it. */
  long expiry(long now) {
    long expiry = USELESS;
    for (Use use : uses) {
      long own = Micros.plus(now, use.lifetime());
      for (Earlier earlier : use.earlier()) {
        own = Math.min(own, expiryAfter(earlier, now));
      }
      expiry = Math.max(expiry, own);
    }
    return expiry > now ? expiry : USELESS;
  }

  private long expiryAfter(Earlier earlier, long now) {
    PagedMap bucket = earlier.rows().find(quiet);
    if (bucket == null) {
      return USELESS;
    }
    long newest = AliasRows.timeOf(bucket.last());
    return Micros.plus(newest, earlier.span()) > now
        ? Micros.plus(newest, earlier.lifetime())
        : USELESS;
  }
}
