package dev.millrace.engine.time;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.model.Schema;
import dev.millrace.model.plan.Input;
import dev.millrace.model.plan.Input.Stamp;
import dev.millrace.model.plan.Plan;
import dev.millrace.model.plan.Program;
import dev.millrace.model.plan.Stage;
import dev.millrace.state.bytes.ByteReader;
import dev.millrace.state.bytes.ByteWriter;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Two inputs of one partition each, with an OUT OF ORDER DELAY of 10 and a MAXIMUM DELAY of 2. */
class PromiseTest {
  private HintBoard board;
  private Promise busy;
  private Promise other;

  @Test
  void aPartitionPromisesItsNewestRowLessTheDelay() {
    start(Stamp.COLUMN, false);
    busy.accept(500);
    busy.accept(495);
    assertThat(busy.moment()).isEqualTo(new Moment(490, 0));
  }

  @Test
  void aBacklogIsNeverOvertakenHoweverLongItTakes() {
    start(Stamp.COLUMN, false);
    busy.accept(500);
    other.accept(100);
    for (long now = 1; now < 10_000; now += 100) {
      busy.readToEnd(now, 0);
      consult(now);
    }
    assertThat(other.moment()).isEqualTo(new Moment(90, 0));
    assertThat(busy.moment()).isEqualTo(new Moment(490, 0));
  }

  @Test
  void anIdlePartitionFollowsOnlyIfReadToItsEndWellAfterTheRowWasSeen() {
    start(Stamp.COLUMN, false);
    busy.accept(500);
    consult(20);
    other.readToEnd(21, 0);
    consult(1_000);
    assertThat(other.moment()).isEqualTo(Moment.NONE);

    other.readToEnd(23, 0);
    consult(1_001);
    assertThat(other.moment()).isEqualTo(new Moment(490, 0));
  }

  @Test
  void aQuietSpellReleasesTheNewestRowAndLeavesRoomForItsTimestamp() {
    start(Stamp.COLUMN, false);
    busy.accept(500);
    consult(20);
    readBothToEnd(32);
    assertThat(busy.moment()).isEqualTo(new Moment(490, 0));

    readBothToEnd(33);
    assertThat(busy.moment()).isEqualTo(new Moment(500, 1));
    assertThat(other.moment()).isEqualTo(new Moment(500, 1));

    assertThat(other.accept(500)).isEqualTo(1);
    consult(40);
    readBothToEnd(53);
    assertThat(busy.moment()).isEqualTo(new Moment(500, 2));
  }

  @Test
  void theOldQuietOfAPartitionThatHasFallenSilentDoesNotCount() {
    start(Stamp.COLUMN, false);
    readBothToEnd(100);
    busy.accept(500);
    busy.consult(board, 200);
    busy.readToEnd(9_000, 0);
    busy.consult(board, 9_000);
    assertThat(busy.moment()).isEqualTo(new Moment(490, 0));
  }

  @Test
  void aClockThatRunsFollowsTheWallClockOfTheLastEndReached() {
    start(Stamp.COLUMN, true);
    other.readToEnd(1, 700);
    consult(5_000);
    assertThat(other.moment()).isEqualTo(new Moment(688, 0));
    assertThat(busy.moment()).isEqualTo(Moment.NONE);
  }

  @Test
  void aHeartbeatRaisesItsOwnPartitionOnlyAndNeverLowersIt() {
    start(Stamp.COLUMN, false);
    busy.heartbeat(300);
    busy.heartbeat(200);
    readBothToEnd(1_000);
    assertThat(busy.moment()).isEqualTo(new Moment(300, 0));
    assertThat(other.moment()).isEqualTo(Moment.NONE);
  }

  @Test
  void aReferencePartitionHoldsTheClockUntilItsBacklogIsIn() {
    start(Stamp.NONE, false);
    busy.accept(500);
    consult(5);
    assertThat(other.moment()).isEqualTo(Moment.NONE);

    other.readToEnd(6, 0);
    consult(6);
    assertThat(other.moment()).isEqualTo(new Moment(490, 0));
  }

  @Test
  void aHintMeansTheSameOnAMachineWithAnotherClock() {
    ByteWriter out = new ByteWriter();
    new Hint(1, 2, new Moment(5, 1), new Moment(4, 0), 70, 90).write(100, out);
    new Hint(0, 0, Moment.NONE, Moment.NONE, 100, Hint.NEVER).write(100, out);
    ByteReader in = new ByteReader(out.toBytes());
    assertThat(Hint.read(5_100, in))
        .isEqualTo(new Hint(1, 2, new Moment(5, 1), new Moment(4, 0), 5_070, 5_090));
    assertThat(Hint.read(5_100, in).readToEndAt()).isEqualTo(Hint.NEVER);
  }

  private void readBothToEnd(long now) {
    busy.readToEnd(now, 0);
    other.readToEnd(now, 0);
    consult(now);
  }

  private void consult(long now) {
    for (int round = 0; round < 2; round++) {
      busy.consult(board, now);
      other.consult(board, now);
    }
  }

  private void start(Stamp otherStamp, boolean clockRuns) {
    List<Input> inputs =
        List.of(input("a", Stamp.COLUMN, clockRuns), input("b", otherStamp, clockRuns));
    Program program =
        new Program(
            "p", inputs, List.of(), List.of(), List.of(), List.of(), List.of(), "errors", List.of(),
            List.of());
    board = new HintBoard(new Plan(program, List.of(stage("a"), stage("b")), 1));
    busy = new Promise(0, 0, inputs.get(0).timing(), 0);
    other = new Promise(1, 0, inputs.get(1).timing(), 0);
  }

  private static Input input(String name, Stamp stamp, boolean clockRuns) {
    Input.Timing timing = new Input.Timing(stamp, 0, null, 10, 2, clockRuns, false, 60);
    return new Input(name, name, Schema.of(), name, false, List.of(), timing);
  }

  private static Stage stage(String input) {
    return new Stage(input, 1, new Stage.Feed(input, List.of()), List.of(), List.of(), "");
  }
}
