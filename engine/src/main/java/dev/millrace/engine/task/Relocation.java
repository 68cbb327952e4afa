package dev.millrace.engine.task;

import dev.millrace.engine.order.TaskRecords;
import dev.millrace.model.plan.Plan;
import dev.millrace.state.bytes.ByteReader;
import dev.millrace.state.store.ByteStore;
import org.jspecify.annotations.Nullable;

/**
 * Fills the store of a task with the state that a {@link Lineage.Move} brings it. The task is built
 * only afterwards, and its {@link Takeover} then deletes what it has no use for.
 */
public final class Relocation {
  private final ByteStore store;
  private final Handover handover;
  private final TaskRecords records;
  private final Seeds.@Nullable Origin origin;
  private long nextParcel;

  public Relocation(Plan plan, int stageIndex, ByteStore store, Handover handover) {
    this.store = store;
    this.handover = handover;
    records = new TaskRecords(store, plan.revision());
    String stage = plan.stages().get(stageIndex).id();
    origin =
        plan.lineage().moves().stream()
            .filter(move -> move.to().equals(stage))
            .map(Seeds.Origin::of)
            .findFirst()
            .orElse(null);
    if (origin != null) {
      records.read(TaskRecords.Kind.RELOCATION, "", in -> nextParcel = in.readCount());
    }
  }

  public boolean isDone() {
    return origin == null || nextParcel == handover.parcels();
  }

  /** Stores the next parcel, if it has come. The store may commit after any call. */
  public void step() {
    byte[] bytes = handover.parcel(nextParcel);
    if (bytes == null) {
      return;
    }
    ByteReader parcel = new ByteReader(bytes);
    if (Seeds.Origin.read(parcel).equals(origin)) {
      while (parcel.hasMore()) {
        store.put(parcel.readBytes(), parcel.readBytes());
      }
    }
    nextParcel++;
    records.write(TaskRecords.Kind.RELOCATION, "", out -> out.writeCount(nextParcel));
  }
}
