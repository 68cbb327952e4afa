package dev.millrace.engine.task;

import dev.millrace.engine.expression.Trigger;
import dev.millrace.engine.operator.Phase;
import dev.millrace.engine.order.Position;
import dev.millrace.engine.task.Counts.Counter;
import dev.millrace.engine.task.Counts.Measure;
import dev.millrace.model.ErrorStream;
import dev.millrace.model.ErrorStream.Reason;
import dev.millrace.model.Micros;
import dev.millrace.model.Row;
import dev.millrace.model.Type;
import dev.millrace.model.plan.Operator;
import dev.millrace.state.bytes.ByteWriter;
import dev.millrace.state.bytes.KeyCodec;
import java.util.SplittableRandom;

/** The current event as one operator's expressions see it, and where their failures go. */
final class OperatorTrigger implements Trigger {
  /**
   * Of an operator's failed expressions, the first ones are all reported, and then one in so many.
   */
  private static final int REPORTED_IN_FULL = 100;

  private static final int SAMPLE_ONE_IN = 1000;

  private final TaskSetup setup;
  private final Operator operator;
  private final Course course;
  private final Position position;
  private final Counter failures;
  private final Counter limits;
  private final Position drawnAt = new Position();
  private long drawnFor;
  private SplittableRandom random = new SplittableRandom(0);

  OperatorTrigger(TaskSetup setup, Operator operator, Course course, Counts counts) {
    this.setup = setup;
    this.operator = operator;
    this.course = course;
    position = course.position;
    failures = counts.counter(Measure.EXPRESSION, operator.id());
    limits = counts.counter(Measure.LIMIT, operator.id());
  }

  @Override
  public long now() {
    return position.timestamp();
  }

  @Override
  public long nextRandom() {
    return draw(0);
  }

  @Override
  public long nextRandom(Row groupKey) {
    // Only a timer's turn has no path yet, and is shared by all the tasks of a stage.
    return draw(position.depth() == 0 ? hash(groupKey) : 0);
  }

  private long draw(long group) {
    if (position.compareTo(drawnAt) != 0 || group != drawnFor) {
      drawnAt.set(position);
      drawnFor = group;
      byte[] place = position.toSortable();
      long seed = (long) KeyCodec.hash(place, place.length) << 32 ^ position.time();
      random = new SplittableRandom(seed ^ operator.id().hashCode() ^ group);
    }
    return random.nextLong();
  }

  private static long hash(Row key) {
    ByteWriter bytes = new ByteWriter();
    for (int i = 0; i < key.width(); i++) {
      Object value = key.getObject(i);
      Type form =
          value instanceof String ? Type.STRING : value instanceof byte[] ? Type.BLOB : Type.LONG;
      KeyCodec.write(key, i, form, bytes);
    }
    return KeyCodec.hash(bytes.array(), bytes.size());
  }

  @Override
  public void expressionFailed(String detail) {
    if (course.replaying) {
      return;
    }
    long count = ++failures.value;
    if (count <= REPORTED_IN_FULL || count % SAMPLE_ONE_IN == 0) {
      report(Reason.EXPRESSION, detail);
    }
  }

  @Override
  public void limitReached(String detail) {
    if (course.replaying) {
      return;
    }
    limits.value++;
    report(Reason.LIMIT, detail);
  }

  private void report(Reason reason, String detail) {
    String source = setup.plan().program().streamOf(operator);
    setup.output().error(ErrorStream.row(now(), source, place(), reason, detail, null));
  }

  private String place() {
    if (position.phase() != Phase.INPUT) {
      return Micros.toInstant(position.time()).toString();
    }
    String input = setup.plan().program().inputs().get(position.major()).name();
    return input + " " + ErrorStream.position(position.minor(), position.offset());
  }
}
