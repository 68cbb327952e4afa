package dev.millrace.engine.task;

import dev.millrace.engine.operator.Absorber;
import dev.millrace.engine.operator.Outlet;
import dev.millrace.engine.order.Position;
import dev.millrace.engine.task.Targets.Target;
import dev.millrace.model.Row;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;

/** Hands the rows of one channel to its readers, in this task or beyond, extending the path. */
final class ChannelOutlet implements Outlet, Consumer<Row> {
  final Counts.Counter rows = new Counts.Counter();

  private final Course course;
  private Targets targets = new Targets(List.of());
  private boolean passesReplay;

  ChannelOutlet(Course course) {
    this.course = course;
  }

  /** Lets the results of a {@link Takeover} through, as they only restate what a window holds. */
  void passReplay() {
    passesReplay = true;
  }

  /** Readers come after the outlet, because an operator in a loop needs its outlet first. */
  void connect(List<Target> readers) {
    List<Absorber> absorbers =
        readers.stream().map(Target::absorber).filter(Objects::nonNull).toList();
    List<Target> all = new ArrayList<>(readers);
    if (absorbers.size() >= RowBatch.LEAST_READERS) {
      all.removeIf(target -> target.absorber() != null);
      // Absorbers do not read the position, so any ordinal will do.
      all.add(new Target(0, course.newBatch(absorbers)));
    }
    targets = new Targets(all);
  }

  @Override
  public void publish(Row row, long ordinal) {
    int depth = course.position.depth();
    course.position.descend(ordinal);
    follow(row, depth);
  }

  @Override
  public void publish(Row row, byte[] order) {
    int depth = course.position.depth();
    course.position.descend(order);
    follow(row, depth);
  }

  /** Hands over a row that is itself the event at the current position. */
  @Override
  public void accept(Row row) {
    rows.value++;
    Position position = course.position;
    int depth = position.depth();
    for (Target target : targets.of(row)) {
      position.descend(target.ordinal());
      target.reader().accept(row);
      position.back(depth);
    }
  }

  private void follow(Row row, int depth) {
    Position position = course.position;
    if (row.time() != position.timestamp()) {
      throw new IllegalStateException("a result stamped " + row.time() + " at " + position);
    }
    if (course.replaying && !passesReplay) {
      position.back(depth);
      return;
    }
    if (depth == 0) {
      course.noteTimerResult();
    }
    course.work++;
    accept(row);
    position.back(depth);
  }
}
