package dev.millrace.engine.order;

import dev.millrace.model.Row;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Merges the frames of all of a task's senders by position. A row may be taken once no sender can
 * still send an earlier one, which is when it is ahead of every other lane's next row or mark.
 */
public final class Inbox implements Deliveries {
  /** Past this many bytes of waiting frames, the fullest lane moves to the store. */
  private static final long HEAP_BYTES = 8 << 20;

  private record Sender(int stage, int task) {}

  private final TaskRecords records;
  private final Map<Sender, Lane> lanes = new HashMap<>();
  private final Ranking<Lane> ranking = new Ranking<>();

  public Inbox(TaskRecords records) {
    this.records = records;
  }

  /**
   * Adds a sender, with what had been stored of it.
   *
   * @param routes by their index in the sender's stage; null for those that lead elsewhere
   */
  public void addSender(int stage, int task, String stageId, @Nullable Arrival[] routes) {
    Lane lane = new Lane(stageId + "/" + task, routes, records);
    lanes.put(new Sender(stage, task), lane);
    ranking.add(lane);
  }

  public void receive(byte[] bytes) {
    Frame frame = Frame.read(bytes);
    if (frame.revision() != records.revision()) {
      throw new BrokenExchangeException(
          "a frame of revision %d came to a task of revision %d"
              .formatted(frame.revision(), records.revision()));
    }
    Lane lane = lanes.get(new Sender(frame.stage(), frame.task()));
    if (lane == null) {
      throw new BrokenExchangeException(
          "a frame came from task %d of stage %d, which sends nothing here"
              .formatted(frame.task(), frame.stage()));
    }
    lane.receive(frame);
    ranking.moved(lane);
    if (frame.hasRows()) {
      keepHeapBounded();
    }
  }

  @Override
  public Position front() {
    return ranking.first().front();
  }

  @Override
  public boolean isReady() {
    return ranking.first().isReady();
  }

  @Override
  public void deliver(Position at) {
    Lane lane = ranking.first();
    at.set(lane.front());
    Arrival arrival = lane.arrival();
    Row row = lane.take();
    ranking.moved(lane);
    arrival.readers().accept(row);
  }

  @Override
  public void save() {
    lanes.values().forEach(Lane::save);
  }

  private void keepHeapBounded() {
    long total = 0;
    Lane fullest = ranking.first();
    for (Lane lane : lanes.values()) {
      total += lane.heapBytes();
      if (lane.heapBytes() > fullest.heapBytes()) {
        fullest = lane;
      }
    }
    if (total > HEAP_BYTES) {
      fullest.spill();
    }
  }
}
