package dev.millrace.engine.order;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.engine.operator.Phase;
import dev.millrace.model.Row;
import dev.millrace.model.Type;
import dev.millrace.state.bytes.RowCodec;
import dev.millrace.state.store.MemoryStore;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class InboxTest {
  private static final RowCodec CODEC = new RowCodec(List.of(Type.LONG, Type.STRING));
  private static final int SENDERS = 3;

  private final MemoryStore store = new MemoryStore();
  private final List<Long> delivered = new ArrayList<>();
  private Inbox inbox = open();

  @Test
  void aRowWaitsUntilEverySenderHasPassedIt() {
    FrameWriter first = writer(0, frame -> inbox.receive(frame));
    add(first, 5, "");
    first.send(at(6));
    writer(1, frame -> inbox.receive(frame)).send(at(9));
    FrameWriter slow = writer(2, frame -> inbox.receive(frame));
    slow.send(at(4));
    assertThat(takeAll()).isEmpty();
    assertThat(inbox.front()).isEqualByComparingTo(at(4));

    slow.send(at(7));
    assertThat(takeAll()).containsExactly(5L);
    assertThat(inbox.front()).isEqualByComparingTo(at(6));
  }

  @Test
  void rowsComeOutInOrderWhateverTheInterleavingAndRestarts() {
    Random random = new Random(1);
    List<FrameWriter> writers = new ArrayList<>();
    for (int sender = 0; sender < SENDERS; sender++) {
      writers.add(writer(sender, frame -> inbox.receive(frame)));
    }
    for (long time = 0; time < 5_000; time++) {
      add(writers.get(random.nextInt(SENDERS)), time, "");
      if (random.nextInt(10) == 0) {
        writers.get(random.nextInt(SENDERS)).send(at(time + 1));
      }
      if (random.nextInt(3) > 0 && inbox.isReady()) {
        inbox.deliver(new Position());
      }
      if (random.nextInt(7) == 0) {
        inbox.save();
        inbox = random.nextBoolean() ? open() : inbox;
      }
    }
    writers.forEach(writer -> writer.send(at(5_000)));
    assertThat(takeAll()).isEqualTo(LongStream.range(0, 5_000).boxed().toList());
    assertThat(storedFrames()).isZero();
  }

  @Test
  void theFramesOfASenderFarAheadLeaveTheHeapBeforeAnyCommit() {
    FrameWriter ahead = writer(0, frame -> inbox.receive(frame));
    for (long time = 0; time < 20_000; time++) {
      add(ahead, time, "x".repeat(1_000));
    }
    ahead.send(at(20_000));
    assertThat(storedFrames()).isGreaterThan(100);

    writer(1, frame -> inbox.receive(frame)).send(at(20_000));
    writer(2, frame -> inbox.receive(frame)).send(at(20_000));
    assertThat(takeAll()).isEqualTo(LongStream.range(0, 20_000).boxed().toList());
    assertThat(storedFrames()).isZero();
  }

  @Test
  void aLostOrRepeatedFrameStopsTheTask() {
    List<byte[]> frames = new ArrayList<>();
    FrameWriter writer = writer(1, frames::add);
    LongStream.range(0, 3).forEach(time -> writer.send(at(time)));
    inbox.receive(frames.get(0));
    assertThatThrownBy(() -> inbox.receive(frames.get(2)))
        .isInstanceOf(BrokenExchangeException.class)
        .hasMessageContaining("frame 2 from trades/1 came where frame 1 was due");
    assertThatThrownBy(() -> inbox.receive(frames.get(0))).hasMessageContaining("frame 0");
  }

  @Test
  void aRowBehindItsSendersMarkStopsTheTask() {
    FrameWriter writer = writer(0, frame -> inbox.receive(frame));
    writer.send(at(9));
    add(writer, 8, "");
    assertThatThrownBy(() -> writer.send(at(10))).hasMessageContaining("before its mark");
  }

  @Test
  void aFrameOfAnotherVersionIsRefused() {
    assertThatThrownBy(() -> inbox.receive(new byte[] {2, 0, 0})).hasMessageContaining("version 2");
  }

  private Inbox open() {
    Inbox opened = new Inbox(new TaskRecords(store, 1));
    Arrival[] routes = {new Arrival(CODEC, row -> delivered.add(row.getLong(0)))};
    for (int sender = 0; sender < SENDERS; sender++) {
      opened.addSender(0, sender, "trades", routes);
    }
    return opened;
  }

  private List<Long> takeAll() {
    while (inbox.isReady()) {
      inbox.deliver(new Position());
    }
    return delivered;
  }

  private int storedFrames() {
    int count = 0;
    try (var frames = store.scan(new byte[] {0, 'f'}, new byte[] {0, 'g'})) {
      while (frames.next()) {
        count++;
      }
    }
    return count;
  }

  private static FrameWriter writer(int sender, Consumer<byte[]> destination) {
    return new FrameWriter(1, 0, sender, 0, destination);
  }

  private static void add(FrameWriter writer, long time, String padding) {
    Row row = new Row(2);
    row.setLong(0, time);
    row.setObject(1, padding);
    writer.add(0, at(time), row, CODEC);
  }

  private static Position at(long time) {
    return PositionTest.at(time, Position.rank(Phase.INPUT, 0, 0), 0);
  }
}
