package dev.millrace.model.plan;

import dev.millrace.model.expression.Expression;
import dev.millrace.model.expression.Expressions;
import dev.millrace.model.pattern.MatchRule;
import dev.millrace.model.query.Cell;
import dev.millrace.model.query.Frame;
import dev.millrace.model.query.Grouping;
import dev.millrace.model.query.Link;
import dev.millrace.model.query.Lookup;
import dev.millrace.model.query.OutputClause;
import dev.millrace.model.query.Probe;
import dev.millrace.model.query.Results;
import dev.millrace.model.query.Selection;
import dev.millrace.model.query.SliceConditions;
import dev.millrace.model.query.Source;
import dev.millrace.model.window.Schedule;
import dev.millrace.model.window.Slicing;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A statement, or a part of one, that takes rows from channels and publishes into others. */
public sealed interface Operator {
  /**
   * Unique in its program, and made from the destination's name and the operator's own plan, never
   * from its place in the text. Its state is stored under it.
   */
  String id();

  List<Source> sources();

  default List<Cell> cells() {
    return List.of();
  }

  default List<Port> ports() {
    return Port.of(sources(), cells());
  }

  /** The channels that it publishes into. */
  List<String> destinations();

  <R> R accept(Visitor<R> visitor);

  /** One method for each kind of operator. */
  interface Visitor<R> {
    R select(Select select);

    R aggregate(Aggregate aggregate);

    R slice(Slice slice);

    R over(Over over);

    R join(Join join);

    R match(Match match);

    R values(Values values);

    R branch(Branch branch);

    R backlog(Backlog backlog);

    R removed(Removed removed);

    R publish(Publish publish);

    R sink(Sink sink);
  }

  /** A SELECT that runs as rows come. */
  sealed interface Query extends Operator {
    List<Lookup> lookups();

    @Nullable Expression where();

    Results results();

    @Override
    default List<String> destinations() {
      return List.of(results().into());
    }
  }

  /** An operator with exactly one source. */
  sealed interface OfOneSource extends Operator {
    Source source();

    @Override
    default List<Source> sources() {
      return List.of(source());
    }
  }

  /**
   * One source and no aggregates: a result for each arrival that satisfies WHERE. The source has a
   * window only if something depends on it: a lookup, an edit, or an OUTPUT ALL that follows it.
   *
   * @param groupBy what an OUTPUT clause follows; the select list reads fields, not KEY slots
   */
  record Select(
      String id,
      Source source,
      List<Cell> cells,
      List<Lookup> lookups,
      @Nullable Expression where,
      List<Expression> groupBy,
      Results results)
      implements Query, OfOneSource {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.select(this);
    }
  }

  /** Aggregates over one window, or over all rows so far: a result for each touched group. */
  record Aggregate(
      String id,
      Source source,
      List<Cell> cells,
      List<Lookup> lookups,
      @Nullable Expression where,
      Grouping grouping,
      Results results)
      implements Query, OfOneSource {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.aggregate(this);
    }
  }

  /**
   * A WINDOW clause over streams. With no grouping, each row of a slice, joined if there are
   * several sources, is a result. A plan has a grouping over one source only.
   *
   * @param links one for each source after the first
   * @param probes how partners are found when a slice closes
   */
  record Slice(
      String id,
      List<Source> sources,
      List<Link> links,
      List<Probe> probes,
      Slicing slicing,
      Role role,
      List<Cell> cells,
      List<Lookup> lookups,
      @Nullable Expression where,
      @Nullable Grouping grouping,
      Results results)
      implements Query {
    /** Its share in pre-aggregation. */
    public enum Role {
      WHOLE,
      /**
       * Publishes the rows that satisfy WHERE with a further BLOB column. Where that is not NULL,
       * it has the totals of some rows of a group and pane, and stands for them.
       */
      PARTIAL,
      /** Reads the rows of a partial slice. */
      MERGING
    }

    /** The same slices of the same rows, made into other results. */
    public Slice publishing(@Nullable Grouping groups, Results others) {
      return new Slice(
          id, sources, links, probes, slicing, role, cells, lookups, where, groups, others);
    }

    /** All that it computes, its lookups aside. */
    public Stream<Expression> expressions() {
      OutputClause output = results.output();
      return Stream.of(
              links.stream().flatMap(link -> Stream.ofNullable(link.on())),
              Stream.ofNullable(where),
              grouping == null ? Stream.<Expression>empty() : grouping.ofEachRow(),
              Stream.ofNullable(grouping == null ? null : grouping.having()),
              results.selection().expressions(),
              output == null ? Stream.<Expression>empty() : output.per().stream())
          .flatMap(Function.identity());
    }

    /** Whether a session or a slice of rows needs its rows themselves once it is complete. */
    public boolean storesRowsOfGroups() {
      return grouping == null || grouping.ofEachRow().anyMatch(SliceConditions::readsBounds);
    }

    /** Whether a row that LIMIT will drop is known as such as soon as better ones have come. */
    public boolean keepsOnlyBestRows() {
      Selection selection = results.selection();
      Selection.Limit limit = selection.limit();
      return slicing instanceof Slicing.ByTime byTime
          && byTime.tumbles()
          && links.isEmpty()
          && grouping == null
          && limit != null
          && results.output() == null
          && !selection.distinct()
          && limit.per().stream().allMatch(Expressions::isPure)
          && selection.order().stream().allMatch(key -> Expressions.isPure(key.value()));
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.slice(this);
    }
  }

  /**
   * Aggregates with OVER on one stream: a result for each row that satisfies WHERE.
   *
   * @param calls fill the AGGREGATE slots, in order
   * @param slide every so many rows of a partition give a result; above 1, the frames are equal
   */
  record Over(
      String id,
      Source source,
      List<Cell> cells,
      List<Lookup> lookups,
      @Nullable Expression where,
      List<Frame.Call> calls,
      long slide,
      @Nullable Expression having,
      Results results)
      implements Query, OfOneSource {

    /** The distinct frames of its calls. */
    public List<Frame> frames() {
      return calls.stream().map(Frame.Call::frame).distinct().toList();
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.over(this);
    }
  }

  /**
   * Two or more sources, of which at most one is a stream.
   *
   * @param links one for each source after the first
   * @param probes how partners are found; analysis leaves it empty for a later pass to fill
   * @param groupBy as in {@link Select}, when there is no grouping
   */
  record Join(
      String id,
      List<Source> sources,
      List<Link> links,
      List<Probe> probes,
      List<Cell> cells,
      List<Lookup> lookups,
      @Nullable Expression where,
      List<Expression> groupBy,
      @Nullable Grouping grouping,
      Results results)
      implements Query {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.join(this);
    }
  }

  /**
   * A pattern or a sequence: a result for each match.
   *
   * @param sources streams, each of them once however many aliases read it
   * @param where tested on each match, which has used up its rows whatever this says
   */
  record Match(
      String id,
      List<Source> sources,
      MatchRule rule,
      List<Cell> cells,
      @Nullable Expression where,
      Results results)
      implements Query {
    @Override
    public List<Lookup> lookups() {
      return List.of();
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.match(this);
    }
  }

  /** INSERT ... VALUES, at each tick or else as the clock starts. Its last port is START. */
  record Values(
      String id,
      List<List<Expression>> rows,
      @Nullable Schedule ticks,
      List<Cell> cells,
      String into)
      implements Operator {
    @Override
    public List<Source> sources() {
      return List.of();
    }

    @Override
    public List<Port> ports() {
      List<Port> ports = new ArrayList<>(Port.of(sources(), cells));
      ports.add(Port.START);
      return ports;
    }

    @Override
    public List<String> destinations() {
      return List.of(into);
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.values(this);
    }
  }

  /** INSERT WHEN: each row takes the first arm whose condition is true. ELSE is a TRUE one. */
  record Branch(String id, Source source, List<Cell> cells, List<Arm> arms) implements OfOneSource {
    /** A condition, and the columns of the row that goes into a channel if it holds. */
    public record Arm(Expression condition, List<Expression> items, String into) {}

    @Override
    public List<String> destinations() {
      return arms.stream().map(Arm::into).distinct().toList();
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.branch(this);
    }
  }

  /**
   * Holds the rows of a REFERENCE stream until the clock starts, publishes them at that instant,
   * and then passes later ones on. Port 0 has the rows and port 1 is START.
   */
  record Backlog(String id, Source source, String into) implements OfOneSource {
    @Override
    public List<Port> ports() {
      return List.of(Port.of(sources(), cells()).get(0), Port.START);
    }

    @Override
    public List<String> destinations() {
      return List.of(into);
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.backlog(this);
    }
  }

  /**
   * INSERT REMOVED: the items of each row that leaves the source's window.
   *
   * @param changes it publishes every change of the window instead, as {@link Mirroring} describes
   */
  record Removed(String id, Source source, List<Expression> items, String into, boolean changes)
      implements OfOneSource {
    @Override
    public List<String> destinations() {
      return List.of(into);
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.removed(this);
    }
  }

  /**
   * Keeps the rows of a named window where snapshot queries and a redeploy can read them.
   *
   * @param window the name that queries use; empty unless the window is PUBLIC
   * @param taskKey over a row as source 0, the values whose hash is the task that holds it; empty
   *     before the program is split, and where no such values are known
   */
  record Publish(
      String id, String window, Source source, List<Integer> indexColumns, List<Expression> taskKey)
      implements OfOneSource {
    public Publish(String id, String window, Source source, List<Integer> indexColumns) {
      this(id, window, source, indexColumns, List.of());
    }

    public boolean isPublic() {
      return !window.isEmpty();
    }

    @Override
    public List<String> destinations() {
      return List.of();
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.publish(this);
    }
  }

  /**
   * Writes an output stream, whose name is the source's channel, to its topic.
   *
   * @param key the columns of the record key; rows with one key are written by one task, in order
   * @param tombstoneColumn the TOMBSTONE COLUMN, or -1
   */
  record Sink(
      String id,
      Source source,
      String topic,
      List<Integer> key,
      int tombstoneColumn,
      RecordFormat format)
      implements OfOneSource {
    /** Of JSON records. */
    public Sink(String id, Source source, String topic, List<Integer> key, int tombstoneColumn) {
      this(id, source, topic, key, tombstoneColumn, RecordFormat.JSON);
    }

    @Override
    public List<String> destinations() {
      return List.of();
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.sink(this);
    }
  }
}
