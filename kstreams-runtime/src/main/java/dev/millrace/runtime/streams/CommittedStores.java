package dev.millrace.runtime.streams;

import dev.millrace.engine.snapshot.CommittedState;
import dev.millrace.engine.snapshot.SnapshotException;
import dev.millrace.model.plan.Plan;
import dev.millrace.runtime.Deployment;
import dev.millrace.state.store.ByteRanges.Cursor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.kafka.common.utils.Bytes;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StoreQueryParameters;
import org.apache.kafka.streams.errors.InvalidStateStoreException;
import org.apache.kafka.streams.state.QueryableStoreTypes;
import org.apache.kafka.streams.state.ReadOnlyKeyValueStore;

/** Reads committed state through Kafka Streams' interactive queries. */
record CommittedStores(Plan plan, KafkaStreams streams, LocalTasks tasks)
    implements CommittedState {
  @Override
  public List<Cursor> open(int stage, int task, List<Range> ranges) {
    if (!streams.state().isRunningOrRebalancing() || !tasks.has(stage, task)) {
      throw unavailable();
    }
    try {
      ReadOnlyKeyValueStore<Bytes, byte[]> store =
          streams.store(
              StoreQueryParameters.fromNameAndType(
                      Deployment.storeName(plan.stages().get(stage)),
                      QueryableStoreTypes.<Bytes, byte[]>keyValueStore())
                  .withPartition(task)
                  .enableStaleStores());
      // Stale stores are only allowed so that a thread which restores another task still answers.
      // Each cursor sees the store as it was when opened. Commits are rare beside that instant.
      while (true) {
        byte[] before = store.get(StreamsStore.REVISION);
        List<Cursor> cursors = new ArrayList<>();
        ranges.forEach(r -> cursors.add(new Guarded(new RangeCursor(store, r.from(), r.to()))));
        if (Arrays.equals(before, store.get(StreamsStore.REVISION)) && tasks.has(stage, task)) {
          return cursors;
        }
        cursors.forEach(Cursor::close);
        if (!tasks.has(stage, task)) {
          throw unavailable();
        }
      }

    } catch (InvalidStateStoreException | IllegalStateException e) {
      throw unavailable();
    }
  }

  static SnapshotException unavailable() {
    return new SnapshotException(
        "the project is starting, or moving or restoring its state; ask again shortly", true);
  }

  /** A cursor whose store may be closed under it by a rebalance. */
  private record Guarded(Cursor cursor) implements Cursor {
    @Override
    public boolean next() {
      try {
        return cursor.next();
      } catch (InvalidStateStoreException e) {
        throw unavailable();
      }
    }

    @Override
    public byte[] key() {
      return cursor.key();
    }

    @Override
    public byte[] value() {
      return cursor.value();
    }

    @Override
    public void close() {
      cursor.close();
    }
  }
}
