package dev.millrace.cases.random.naive;

import dev.millrace.model.Row;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.query.Link;
import dev.millrace.model.query.Results;
import dev.millrace.model.query.SliceConditions;
import dev.millrace.model.window.Slicing;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Slices by brute force: each keeps its rows, and runs over all of them when it is complete. */
record SliceQueries(Operator.Slice slice, NaiveRun run) implements Slicing.Visitor<Statement> {
  @Override
  public Statement byTime(Slicing.ByTime slices) {
    return slice.role() == Operator.Slice.Role.PARTIAL
        ? new Passing(slice, run)
        : new ByTime(slice, slices, run);
  }

  @Override
  public Statement bySession(Slicing.BySession sessions) {
    return new Sessions(slice, sessions.gap(), run);
  }

  @Override
  public Statement byRows(Slicing.ByRows slices) {
    return new ByRows(slice, slices, run);
  }

  /** A partial slice that adds nothing up. */
  private static final class Passing extends Statement {
    private final Operator.Slice slice;

    Passing(Operator.Slice slice, NaiveRun run) {
      super(slice, run);
      this.slice = slice;
    }

    @Override
    void onStep(int source, Step step, boolean triggers) {
      Row row = step.arrivals().get(0).row;
      Results results = slice.results();
      if (evaluator.holds(slice.where(), scope(row))) {
        run.publish(results.into(), evaluator.row(results.selection().items(), scope(row)));
      }
    }
  }

  private abstract static class Sliced extends Query {
    final Operator.Slice slice;

    Sliced(Operator.Slice slice, NaiveRun run) {
      super(
          slice,
          slice.grouping() == null ? List.of() : slice.grouping().keys(),
          slice.grouping(),
          run);
      this.slice = slice;
    }

    final void setBounds(long start, long end) {
      bounds.setLong(0, start);
      bounds.setLong(1, end);
    }

    /** Arguments that read the bounds are computed again, now that those are known. */
    final List<Match> completed(List<Match> matches) {
      if (grouping == null || grouping.ofEachRow().noneMatch(SliceConditions::readsBounds)) {
        return matches;
      }
      return matches.stream().map(match -> matchOf(match.rows())).toList();
    }

    static long timeOf(Match match) {
      return Objects.requireNonNull(match.rows().get(0)).row.time();
    }
  }

  private static final class ByTime extends Sliced {
    private final Slicing.ByTime slices;

    /** For the end of each slice that has a row, the rows of each source. */
    private final TreeMap<Long, List<List<Held>>> rows = new TreeMap<>();

    /** Over one source, what was computed of each row as it came, in each of its slices. */
    private final Map<Long, List<Match>> matches = new TreeMap<>();

    ByTime(Operator.Slice slice, Slicing.ByTime slices, NaiveRun run) {
      super(slice, run);
      this.slices = slices;
    }

    @Override
    void answer(int source, Step step, boolean triggers) {
      Held held = step.arrivals().get(0);
      long time = held.row.time();
      long slide = slices.slide();
      long latest = Math.floorDiv(time - slices.offset(), slide) * slide + slices.offset();
      for (long start = latest; start + slices.size() > time; start -= slide) {
        long end = start + slices.size();
        List<List<Held>> tables = rows.computeIfAbsent(end, unused -> new ArrayList<>());
        while (tables.size() < windows.size()) {
          tables.add(new ArrayList<>());
        }
        tables.get(source).add(held);
        setBounds(start, end);
        Match match = windows.size() == 1 ? match(List.of(held)) : null;
        if (match != null) {
          matches.computeIfAbsent(end, unused -> new ArrayList<>()).add(match);
        }
      }
    }

    @Override
    long nextInstant(long clock) {
      return Math.min(super.nextInstant(clock), rows.isEmpty() ? Long.MAX_VALUE : rows.firstKey());
    }

    @Override
    void close(long instant) {
      List<List<Held>> tables = rows.remove(instant);
      if (tables == null) {
        return;
      }
      setBounds(instant - slices.size(), instant);
      List<Match> closing =
          windows.size() == 1
              ? Objects.requireNonNullElse(matches.remove(instant), List.of())
              : joined(tables);
      output.accept(resultsOf(closing), List.copyOf(byGroup(closing).keySet()));
    }

    private List<Match> joined(List<List<Held>> tables) {
      List<List<@Nullable Held>> joined = List.of(List.of());
      for (int source = 0; source < tables.size(); source++) {
        Link link = source == 0 ? new Link(Link.Kind.INNER, null) : slice.links().get(source - 1);
        joined = link(joined, source, link, tables.get(source));
      }
      return joined.stream().map(this::match).filter(Objects::nonNull).toList();
    }
  }

  private static final class Sessions extends Sliced {
    private final long gap;
    private final Map<Key, List<Match>> open = new TreeMap<>();

    Sessions(Operator.Slice slice, long gap, NaiveRun run) {
      super(slice, run);
      this.gap = gap;
    }

    @Override
    void answer(int source, Step step, boolean triggers) {
      Match match = match(List.of(step.arrivals().get(0)));
      if (match != null) {
        open.computeIfAbsent(match.group(), key -> new ArrayList<>()).add(match);
      }
    }

    @Override
    long nextInstant(long clock) {
      return open.values().stream()
          .mapToLong(this::endOf)
          .reduce(super.nextInstant(clock), Math::min);
    }

    @Override
    void close(long instant) {
      List<Key> ended =
          open.keySet().stream().filter(key -> endOf(rowsOf(key)) == instant).toList();
      List<Result> results = new ArrayList<>();
      for (Key key : ended) {
        setBounds(timeOf(rowsOf(key).get(0)), instant);
        results.addAll(resultsOf(completed(rowsOf(key))));
        open.remove(key);
      }
      output.accept(results, ended);
    }

    private List<Match> rowsOf(Key key) {
      return Objects.requireNonNull(open.get(key));
    }

    private long endOf(List<Match> session) {
      return timeOf(session.get(session.size() - 1)) + gap;
    }
  }

  private static final class ByRows extends Sliced {
    private final Slicing.ByRows slices;
    private final Map<Key, List<Match>> all = new TreeMap<>();

    ByRows(Operator.Slice slice, Slicing.ByRows slices, NaiveRun run) {
      super(slice, run);
      this.slices = slices;
    }

    @Override
    void answer(int source, Step step, boolean triggers) {
      Match match = match(List.of(step.arrivals().get(0)));
      if (match == null) {
        return;
      }
      List<Match> ofGroup = all.computeIfAbsent(match.group(), key -> new ArrayList<>());
      ofGroup.add(match);
      long beyond = ofGroup.size() - slices.size();
      if (beyond >= 0 && beyond % slices.slide() == 0) {
        List<Match> filled = List.copyOf(ofGroup.subList((int) beyond, ofGroup.size()));
        setBounds(timeOf(filled.get(0)), timeOf(match));
        output.accept(resultsOf(completed(filled)), List.of(match.group()));
      }
    }
  }
}
