package dev.millrace.runtime.reads;

import dev.millrace.engine.snapshot.CommittedState;
import dev.millrace.engine.snapshot.RowFilter;
import dev.millrace.engine.snapshot.SnapshotException;
import dev.millrace.planner.format.PlanFormat;
import dev.millrace.state.bytes.ByteReader;
import dev.millrace.state.bytes.ByteWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * Asks a node for pages of one task's committed state.
 *
 * <p>The first request has the ranges and opens a cursor on each, all as of one commit. Its answer
 * is the number of a session and a {@link Page} of each range. Later ones name the session, and
 * either the range of which they want the next page or {@link #CLOSE}.
 *
 * @param session 0 in the first request
 */
public record ReadRequest(
    String applicationId,
    int revision,
    int stage,
    int task,
    List<CommittedState.Range> ranges,
    long session,
    int range) {
  static final int CLOSE = -1;

  private static final int VERSION = 1;

  ReadRequest next(long opened, int index) {
    return new ReadRequest(applicationId, revision, stage, task, List.of(), opened, index);
  }

  byte[] write() {
    ByteWriter out = new ByteWriter();
    out.writeByte(VERSION);
    out.writeString(applicationId);
    out.writeCount(revision);
    out.writeCount(stage);
    out.writeCount(task);
    out.writeLong(session);
    out.writeSigned(range);
    RowFilter previous = null;
    for (CommittedState.Range each : ranges) {
      out.writeBytes(each.from());
      out.writeBytes(each.to());
      RowFilter filter = each.filter();
      // A long IN list gives as many ranges, and they all have the one filter.
      out.writeByte(Objects.equals(filter, previous) ? 0 : filter == null ? 1 : 2);
      if (filter != null && !filter.equals(previous)) {
        out.writeString(filter.channel());
        out.writeString(PlanFormat.write(filter.condition()));
      }
      previous = filter;
    }
    return out.toBytes();
  }

  public static ReadRequest read(byte[] bytes) {
    ByteReader in = new ByteReader(bytes);
    if (in.readByte() != VERSION) {
      throw new SnapshotException(
          "the nodes run releases that cannot read each other's state", true);
    }
    String applicationId = in.readString();
    int revision = in.readSize();
    int stage = in.readSize();
    int task = in.readSize();
    long session = in.readLong();
    int range = (int) in.readSigned();
    List<CommittedState.Range> ranges = new ArrayList<>();
    RowFilter filter = null;
    while (in.hasMore()) {
      byte[] from = in.readBytes();
      byte[] to = in.readBytes();
      int change = in.readByte();
      if (change != 0) {
        filter =
            change == 1
                ? null
                : new RowFilter(in.readString(), PlanFormat.readExpression(in.readString()));
      }
      ranges.add(new CommittedState.Range(from, to, filter));
    }
    return new ReadRequest(applicationId, revision, stage, task, ranges, session, range);
  }
}
