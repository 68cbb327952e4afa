package dev.millrace.engine.window;

import dev.millrace.engine.expression.Condition;
import dev.millrace.engine.expression.KeyMaker;
import dev.millrace.engine.expression.Projection;
import dev.millrace.engine.expression.QuietTrigger;
import dev.millrace.engine.expression.Scope;
import dev.millrace.engine.operator.OperatorContext;
import dev.millrace.model.Row;
import dev.millrace.model.expression.Builtin;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.expression.Expressions;
import dev.millrace.model.window.Edit;
import dev.millrace.state.PagedMap;
import dev.millrace.state.StateOwner;
import dev.millrace.state.Table;
import dev.millrace.state.bytes.ByteWriter;
import dev.millrace.state.bytes.Bytes;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongConsumer;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * The DELETEs and UPDATEs of a window, with an index on the equalities of each. One that has none
 * gets an index on no key, which lists all the rows that it can reach.
 */
final class Edits {
  private static final int ROW = 0;
  private static final int TRIGGER = 1;

  private final List<Compiled> edits = new ArrayList<>();
  private final Index[] indexes;
  private final StateOwner state;
  private final Scope scope;
  private final Scope quiet;
  private final ByteWriter key = new ByteWriter();

  private record Index(KeyMaker key, Table<PagedMap> ids) {}

  private record Compiled(
      Index index,
      KeyMaker sought,
      Condition where,
      @Nullable Projection update,
      @Nullable Projection otherwise) {}

  Edits(List<Edit> plans, StateOwner state, OperatorContext context) {
    this.state = state;
    scope = new Scope(context.trigger(), 2);
    quiet = new Scope(new QuietTrigger(context.trigger()), 2);
    Map<List<Expression>, Index> byKey = new LinkedHashMap<>();
    for (Edit plan : plans) {
      List<Expression> rowSide = new ArrayList<>();
      List<Expression> triggerSide = new ArrayList<>();
      findEqualities(plan.where(), rowSide, triggerSide);
      String name = "x" + byKey.size();
      Index index =
          byKey.computeIfAbsent(
              rowSide,
              parts ->
                  new Index(context.compiler().key(parts), state.table(name, state.mapCodec())));
      edits.add(
          new Compiled(
              index,
              context.compiler().key(triggerSide),
              context.compiler().condition(plan.where()),
              plan.update() == null ? null : context.compiler().projection(plan.update()),
              plan.otherwise() == null ? null : context.compiler().projection(plan.otherwise())));
    }
    indexes = byKey.values().toArray(Index[]::new);
  }

  /** The expressions that read the window's rows. */
  static List<Expression> expressions(List<Edit> plans) {
    List<Expression> all = new ArrayList<>();
    for (Edit plan : plans) {
      all.addAll(Expressions.conjuncts(plan.where()));
      all.addAll(Objects.requireNonNullElse(plan.update(), List.of()));
    }
    return all;
  }

  /** The row has entered the window, so edits reach it. */
  void index(HeldRow row) {
    for (Index index : indexes) {
      if (makeKey(index.key(), ROW, row.row())) {
        index.ids().editOrAdd(key, state::newMap).put(IdKeys.of(row.id()), Bytes.EMPTY);
      }
    }
  }

  void unindex(HeldRow row) {
    for (Index index : indexes) {
      if (makeKey(index.key(), ROW, row.row())) {
        Objects.requireNonNull(index.ids().edit(key)).remove(IdKeys.of(row.id()));
      }
    }
  }

  /** Has each matching row removed, oldest first, and gives the rows that arrive in their place. */
  List<Row> apply(int number, Row trigger, LongFunction<StoredRow> rows, LongConsumer remove) {
    Compiled edit = edits.get(number);
    List<Row> arrivals = new ArrayList<>();
    PagedMap candidates =
        makeKey(edit.sought(), TRIGGER, trigger) ? edit.index().ids().get(key) : null;
    scope.setSource(TRIGGER, trigger);
    boolean matched = false;
    if (candidates != null) {
      PagedMap.Item item = candidates.ceiling(Bytes.EMPTY);
      while (item != null) {
        long id = IdKeys.idOf(item.key());
        scope.setSource(ROW, rows.apply(id).held.row());
        if (!edit.where().holds(scope)) {
          item = candidates.next(item);
          continue;
        }
        matched = true;
        if (edit.update() != null) {
          arrivals.add(edit.update().apply(scope));
        }
        remove.accept(id);
        item = candidates.higher(item.key());
      }
    }
    if (!matched && edit.otherwise() != null) {
      scope.setSource(ROW, null);
      arrivals.add(edit.otherwise().apply(scope));
    }
    return arrivals;
  }

  /** False if a part is NULL, which equals nothing. */
  private boolean makeKey(KeyMaker maker, int source, Row row) {
    key.clear();
    quiet.setSource(source, row);
    return maker.write(quiet, key);
  }

  private static void findEqualities(
      @Nullable Expression where, List<Expression> rowSide, List<Expression> triggerSide) {
    for (Expression conjunct : Expressions.conjuncts(where)) {
      if (conjunct instanceof Expression.Call call && call.function() == Builtin.EQUAL) {
        for (int side = 0; side < 2; side++) {
          Expression ofRow = call.arguments().get(side);
          Expression other = call.arguments().get(1 - side);
          if (Expressions.isPure(call)
              && Expressions.sources(ofRow).get(ROW)
              && !Expressions.sources(ofRow).get(TRIGGER)
              && !Expressions.sources(other).get(ROW)) {
            rowSide.add(ofRow);
            triggerSide.add(other);
          }
        }
      }
    }
  }
}
