package dev.millrace.engine.task;

import dev.millrace.engine.order.Deliveries;
import dev.millrace.engine.order.Position;
import dev.millrace.engine.order.TaskRecords.Kind;
import dev.millrace.model.plan.Lineage;
import dev.millrace.state.PagedMap;
import dev.millrace.state.Single;
import dev.millrace.state.bytes.ByteReader;
import dev.millrace.state.bytes.ByteWriter;
import dev.millrace.state.bytes.Bytes;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * What a task does after a redeploy, before it takes any row. It deletes the state of operators
 * that have gone, sorts its share of the {@link Seeds} by age, and hands them to their new readers
 * at the positions at which they first came. Meanwhile nothing is published. All of it goes in
 * pieces, and may span commits.
 */
final class Takeover implements Deliveries {
  private static final int PIECE_WORK = 1000;

  /** Stored by name. */
  private enum Step {
    SWEEP,
    SORT,
    REPLAY,
    DONE
  }

  private final TaskParts task;
  private final Handover handover;
  private final int revision;
  private final List<Seeds.Origin> origins = new ArrayList<>();
  private final List<SeededPorts> ports = new ArrayList<>();
  private final Position front = new Position();

  /** By age and origin. */
  private final Single<PagedMap> rows;

  private Step step;
  private long nextParcel;
  private byte[] sweptTo = Bytes.EMPTY;
  private boolean changed;

  Takeover(TaskParts task, Wiring wiring) {
    this.task = task;
    handover = task.setup().handover();
    revision = task.setup().plan().revision();
    rows = task.state().owner("$seeds").map("r");
    step = revision == 1 ? Step.DONE : Step.SWEEP;
    task.records().read(Kind.TAKEOVER, "", this::restore);
    task.course().replaying = step != Step.DONE;
    if (step != Step.DONE) {
      Set<String> operators = Set.copyOf(task.setup().stage().operators());
      task.setup().plan().lineage().seeds().stream()
          .filter(seed -> operators.contains(seed.operator()))
          .collect(Collectors.groupingBy(Seeds.Origin::of, LinkedHashMap::new, Collectors.toList()))
          .forEach(
              (origin, seeds) -> {
                origins.add(origin);
                ports.add(new SeededPorts(seeds, task, wiring));
              });
    }
  }

  /** Does a piece of what comes before the replay, and says whether there was one. */
  boolean prepare() {
    if (step == Step.SWEEP) {
      byte[] next = task.state().sweep(sweptTo);
      if (next == null) {
        task.records().sweep(task.setup().stage().operators());
        step = Step.SORT;
      } else {
        sweptTo = next;
      }
    } else if (step == Step.SORT && (origins.isEmpty() || nextParcel == handover.parcels())) {
      step = Step.REPLAY;
    } else if (step == Step.SORT) {
      byte[] parcel = handover.parcel(nextParcel);
      if (parcel != null) {
        unpack(new ByteReader(parcel));
        nextParcel++;
      }
    } else {
      return false;
    }
    changed = true;
    task.course().work += PIECE_WORK;
    return true;
  }

  @Override
  public Position front() {
    if (!isReady()) {
      return handover.cut().start();
    }
    ByteReader key = rows.get().first().readKey();
    front.set(key.readSortableLong(), key.readLong(), key.readLong());
    front.descend(Bytes.slice(key.array(), key.offset(), key.array().length));
    return front;
  }

  @Override
  public boolean isReady() {
    return !rows.get().isEmpty();
  }

  @Override
  public void deliver(Position at) {
    at.set(front());
    ByteReader value =
        new ByteReader(Objects.requireNonNull(rows.edit().remove(rows.get().first().key())));
    SeededPorts readers = ports.get(value.readSize());
    readers.deliver(readers.read(value.readBytes()), at);
  }

  void finish() {
    step = Step.DONE;
    changed = true;
    task.course().replaying = false;
  }

  @Override
  public void save() {
    if (changed) {
      changed = false;
      task.records()
          .write(
              Kind.TAKEOVER,
              "",
              out -> {
                out.writeCount(revision);
                out.writeString(step.name());
                out.writeCount(nextParcel);
              });
    }
  }

  private void restore(ByteReader in) {
    int stored = in.readSize();
    if (stored > revision) {
      throw new IllegalStateException(
          "this node runs revision %d of the project, and its state has reached revision %d"
              .formatted(revision, stored));
    }
    if (stored == revision) {
      step = Step.valueOf(in.readString());
      nextParcel = in.readCount();
    }
  }

  private void unpack(ByteReader parcel) {
    Seeds.Origin origin = Seeds.Origin.read(parcel);
    int index = origins.indexOf(origin);
    if (index >= 0 && origin.cell() != Lineage.Seed.ROWS) {
      ports.get(index).setCell(parcel);
    }
    while (index >= 0 && parcel.hasMore()) {
      ByteWriter key = new ByteWriter();
      key.writeRaw(parcel.readBytes());
      key.writeCount(index);
      byte[] row = parcel.readBytes();
      if (ports.get(index).wants(ports.get(index).read(row))) {
        ByteWriter value = new ByteWriter();
        value.writeCount(index);
        value.writeBytes(row);
        rows.edit().put(key.toBytes(), value.toBytes());
      }
    }
  }
}
