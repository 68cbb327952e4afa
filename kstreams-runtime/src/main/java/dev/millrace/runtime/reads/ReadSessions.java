package dev.millrace.runtime.reads;

import dev.millrace.engine.snapshot.CommittedState;
import dev.millrace.engine.snapshot.RowFilter;
import dev.millrace.engine.snapshot.SnapshotException;
import dev.millrace.model.Limits;
import dev.millrace.model.Micros;
import dev.millrace.model.plan.Plan;
import dev.millrace.runtime.report.SteadyClock;
import dev.millrace.state.bytes.ByteWriter;
import dev.millrace.state.store.ByteRanges;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Answers the {@link ReadRequest}s of other nodes from the tasks of this one. Thread-safe. */
public final class ReadSessions implements AutoCloseable {
  private final Plan plan;
  private final Limits limits;
  private final CommittedState local;
  private final Map<Long, Session> sessions = new ConcurrentHashMap<>();

  /**
   * Numbers begin at random, so that a session from before a restart is not taken for a new one.
   */
  private final AtomicLong numbers = new AtomicLong(new SplittableRandom().nextLong(1L << 62));

  public ReadSessions(Plan plan, Limits limits, CommittedState local) {
    this.plan = plan;
    this.limits = limits;
    this.local = local;
  }

  /** Throws SnapshotException if the state is not here now. */
  public byte[] answer(ReadRequest request) {
    if (request.revision() != plan.revision()) {
      throw new SnapshotException("the project is being redeployed; ask again shortly", true);
    }
    if (request.session() == 0) {
      return open(request);
    }
    // Taken out while it is in use, so that nothing closes it meanwhile.
    Session session = sessions.remove(request.session());
    if (session == null) {
      throw new SnapshotException("a node has restarted or given up the read; ask again", true);
    }
    return serve(
        request.session(),
        session,
        request.range() == ReadRequest.CLOSE ? IntStream.empty() : IntStream.of(request.range()),
        request.range() == ReadRequest.CLOSE);
  }

  /** Ends the sessions of callers that have been silent for longer than a query may take. */
  public void expire() {
    long before = SteadyClock.micros() - limits.snapshotMillis() * Micros.PER_MILLI;
    end(session -> session.usedAt < before);
  }

  @Override
  public void close() {
    end(session -> true);
  }

  private byte[] open(ReadRequest request) {
    Map<RowFilter, Predicate<byte[]>> filters = new HashMap<>();
    List<Predicate<byte[]>> wanted = new ArrayList<>();
    for (CommittedState.Range range : request.ranges()) {
      RowFilter filter = range.filter();
      wanted.add(
          filter == null
              ? value -> true
              : filters.computeIfAbsent(filter, each -> each.compile(plan, limits)));
    }
    Session session =
        new Session(local.open(request.stage(), request.task(), request.ranges()), wanted);
    return serve(numbers.incrementAndGet(), session, IntStream.range(0, wanted.size()), false);
  }

  private byte[] serve(long number, Session session, IntStream ranges, boolean closing) {
    ByteWriter answer = new ByteWriter();
    answer.writeLong(number);
    boolean goesOn = false;
    try {
      session.usedAt = SteadyClock.micros();
      ranges.forEach(index -> session.page(index, answer));
      goesOn = !closing && session.unfinished > 0;
      return answer.toBytes();
    } finally {
      if (goesOn) {
        sessions.put(number, session);
      } else {
        session.close();
      }
    }
  }

  private void end(Predicate<Session> over) {
    sessions.forEach(
        (number, session) -> {
          if (over.test(session) && sessions.remove(number, session)) {
            session.close();
          }
        });
  }

  private static final class Session {
    final List<ByteRanges.Cursor> cursors;
    final List<Predicate<byte[]>> wanted;
    int unfinished;
    volatile long usedAt;

    Session(List<ByteRanges.Cursor> cursors, List<Predicate<byte[]>> wanted) {
      this.cursors = cursors;
      this.wanted = wanted;
      unfinished = cursors.size();
    }

    void page(int index, ByteWriter answer) {
      unfinished -= Page.write(cursors.get(index), wanted.get(index), usedAt, answer) ? 1 : 0;
    }

    void close() {
      cursors.forEach(ByteRanges.Cursor::close);
    }
  }
}
