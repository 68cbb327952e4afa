package dev.millrace.engine.query;

import dev.millrace.engine.expression.Condition;
import dev.millrace.engine.expression.ExpressionCompiler;
import dev.millrace.engine.expression.Scope;
import dev.millrace.engine.operator.Absorber;
import dev.millrace.engine.operator.OperatorContext;
import dev.millrace.engine.operator.Phase;
import dev.millrace.engine.operator.RunningOperator;
import dev.millrace.model.Row;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.expression.Expressions;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.query.Grouping;
import dev.millrace.model.window.Slicing;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tumbling slices with aggregates or GROUP BY. It stores groups, and no row. */
final class GroupedSlice implements RunningOperator {
  private final Groups groups;
  private final OpenPane open;
  private final SliceIntake intake;
  private final TumblingIntake tumbling;
  private final Operator.Slice plan;
  private final Grouping grouping;
  private final ExpressionCompiler compiler;

  GroupedSlice(
      Operator.Slice plan, Slicing.ByTime slices, Grouping grouping, OperatorContext context) {
    groups = new Groups(plan, grouping, Phase.CLOSE, context);
    open = new OpenPane(plan, groups, context);
    intake = new SliceIntake(plan, context);
    tumbling = new TumblingIntake(plan, slices, intake, open::moveTo, this::publishPiece, context);
    this.plan = plan;
    this.grouping = grouping;
    compiler = context.compiler();
  }

  @Override
  public void accept(int port, Row row) {
    if (tumbling.take(row)) {
      open.add(row, intake.arriving);
    }
  }

  @Override
  public @Nullable Absorber absorber(@Nullable Expression filter) {
    List<Expression> conditions = new ArrayList<>(Expressions.conjuncts(filter));
    conditions.addAll(Expressions.conjuncts(plan.where()));
    if (!plan.lookups().isEmpty()
        || !conditions.stream().allMatch(Absorber::isSafe)
        || !grouping.keys().stream().allMatch(Absorber::isSafe)
        || !grouping.aggregates().stream().allMatch(Absorber::isSafe)) {
      return null;
    }
    Condition wanted = compiler.condition(Expressions.allOf(conditions));
    return new Absorber(
        row -> {
          if (wanted.holds(at(row))) {
            tumbling.enter(row.time());
            open.add(row, intake.arriving);
          }
        },
        tumbling::isOpen,
        grouping.keys(),
        (row, out) -> groups.writeKey(at(row), out),
        run -> addRun(run, wanted));
  }

  private void addRun(List<Row> run, Condition wanted) {
    Group group = null;
    for (int i = 0; i < run.size(); i++) {
      Row row = run.get(i);
      Scope scope = at(row);
      if (wanted.holds(scope)) {
        group = group != null ? group : open.groupOf(scope);
        open.add(group, row, scope);
      }
    }
  }

  private Scope at(Row row) {
    intake.arriving.setSource(0, row);
    return intake.arriving;
  }

  private boolean publishPiece() {
    return open.drain(group -> groups.publishDue(group, intake.result, true));
  }
}
