package dev.millrace.engine.query;

import dev.millrace.engine.aggregate.Aggregation;
import dev.millrace.engine.aggregate.Removal;
import dev.millrace.engine.expression.Condition;
import dev.millrace.engine.expression.KeyMaker;
import dev.millrace.engine.expression.Scope;
import dev.millrace.engine.operator.OperatorContext;
import dev.millrace.engine.operator.Phase;
import dev.millrace.engine.result.Publisher;
import dev.millrace.engine.window.Columns;
import dev.millrace.model.Row;
import dev.millrace.model.Type;
import dev.millrace.model.expression.Expression.Area;
import dev.millrace.model.expression.Expressions;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.query.Grouping;
import dev.millrace.state.RecentKeys;
import dev.millrace.state.Table;
import dev.millrace.state.bytes.ByteReader;
import dev.millrace.state.bytes.ByteWriter;
import dev.millrace.state.bytes.KeyCodec;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;

/** The groups of an aggregate query, and the way from a group to its result. */
final class Groups {
  final Aggregation aggregation;
  final LooseValues loose;
  final Publisher publisher;

  private final KeyMaker keys;
  private final List<Type> keyTypes;
  private final Condition having;
  private final Table<Group> table;
  private final RecentKeys<Group> recent;
  private final int keyColumn;
  private final Supplier<Group> newGroup;
  private final Row inputs;
  private final Row results;
  private final ByteWriter key = new ByteWriter();

  /** {@code phase} is that of the timer whose results go to {@link #publishDue}. */
  Groups(
      Operator.Query plan,
      Grouping grouping,
      Removal removal,
      Phase phase,
      OperatorContext context) {
    this(plan, grouping, new Aggregation(grouping.aggregates(), removal, context), phase, context);
  }

  /** For groups that only {@link #accumulate}. */
  Groups(Operator.Query plan, Grouping grouping, Phase phase, OperatorContext context) {
    this(plan, grouping, Aggregation.ofArrivals(grouping.aggregates(), context), phase, context);
  }

  private Groups(
      Operator.Query plan,
      Grouping grouping,
      Aggregation aggregation,
      Phase phase,
      OperatorContext context) {
    this.aggregation = aggregation;
    loose = new LooseValues(plan, grouping, context);
    publisher = Publisher.of(plan.results(), context, phase);
    keys = context.compiler().key(grouping.keys());
    keyTypes = Expressions.types(grouping.keys());
    having = context.compiler().condition(grouping.having());
    table = context.state().table("g", Group.codec(aggregation, context.state()));
    recent = table.recentKeys();
    keyColumn = Columns.sole(grouping.keys());
    newGroup = () -> new Group(aggregation.newGroup());
    inputs = new Row(aggregation.inputTypes().size());
    results = new Row(grouping.aggregates().size());
  }

  Table<Group> table() {
    return table;
  }

  /** Appends the key of the scope's row. */
  void writeKey(Scope scope, ByteWriter out) {
    keys.write(scope, out);
  }

  /**
   * The group of the scope's row, to be changed. It is stored under the prefix and its key. The
   * prefix may change only once all groups under the one before have been removed.
   */
  Group edit(byte[] prefix, Scope scope) {
    Group group = recent.edit(scope.source(0), keyColumn);
    return group != null ? group : editByKey(prefix, scope);
  }

  private Group editByKey(byte[] prefix, Scope scope) {
    key.clear();
    if (prefix.length > 0) {
      key.writeRaw(prefix);
    }
    keys.write(scope, key);
    Group group = recent.editOrAdd(scope.source(0), keyColumn, key, newGroup);
    if (group.key.length == 0 && key.size() > prefix.length) {
      group.key = Arrays.copyOfRange(key.array(), prefix.length, key.size());
    }
    return group;
  }

  /** The group whose key, of that length, is next in a record. */
  Group edit(ByteReader in, int length) {
    key.clear();
    key.writeRaw(in.array(), in.offset(), length);
    in.skip(length);
    Group group = table.editOrAdd(key, newGroup);
    if (group.key.length != length) {
      group.key = key.toBytes();
    }
    return group;
  }

  Group edit(byte[] groupKey) {
    return edit(new ByteReader(groupKey), groupKey.length);
  }

  /** The arguments of the aggregates for the scope's row, good until the next call. */
  Row inputs(Scope scope) {
    aggregation.fillInputs(scope, inputs);
    return inputs;
  }

  /** Adds the scope's row to a group that never loses one. */
  void accumulate(Group group, Scope scope) {
    aggregation.add(group.totals, scope, group.arrivals++);
  }

  /** Publishes the only result of a delivered row. The scope has the group's loose values. */
  void publishOnly(Group group, Scope scope, boolean arrival) {
    if (aggregation.returnsRows()) {
      add(group, scope, arrival);
      publisher.publish();
      return;
    }
    boolean passes = evaluate(group, scope) && having.holds(scope);
    if (passes) {
      publisher.publishOnly(scope, arrival);
    }
    if (!passes || group.isEmpty()) {
      publisher.endGroup(scope);
    }
  }

  /** Computes one of the results of a delivered row, for {@link Publisher#publish()}. */
  void add(Group group, Scope scope, boolean arrival) {
    boolean more = evaluate(group, scope);
    boolean fails = more;
    for (; more; more = aggregation.nextResults(results)) {
      if (having.holds(scope)) {
        fails = false;
        publisher.add(scope, arrival);
      }
    }
    if (fails || group.isEmpty()) {
      publisher.endGroup(scope);
    }
  }

  /** Publishes a result of a timer, with the loose values of the group's newest row. */
  void publishDue(Group group, Scope scope, boolean last) {
    loose.read(group.newest(), scope);
    boolean more = evaluate(group, scope);
    boolean fails = more;
    for (; more; more = aggregation.nextResults(results)) {
      if (having.holds(scope)) {
        fails = false;
        publisher.publishDue(scope, aggregation.order(group.key));
      }
    }
    if (fails || last) {
      publisher.endGroup(scope);
    }
  }

  /** Says that the group has gone without a result. */
  void endSilently(Group group, Scope scope) {
    if (publisher.followsGroups()) {
      scope.setArea(Area.KEY, keyValues(group));
      publisher.endGroup(scope);
    }
  }

  /** Removes an empty group that is stored under its key alone. */
  void forget(Group group) {
    table.remove(group.key);
  }

  /** Puts the group's first result in the scope, and says whether it has one. */
  private boolean evaluate(Group group, Scope scope) {
    scope.setArea(Area.KEY, keyValues(group));
    scope.setArea(Area.AGGREGATE, results);
    return aggregation.results(group.totals, results);
  }

  private Row keyValues(Group group) {
    Row values = group.keyValues;
    if (values == null) {
      values = KeyCodec.read(new ByteReader(group.key), keyTypes);
      group.keyValues = values;
    }
    return values;
  }
}
