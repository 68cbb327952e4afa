package dev.millrace.runtime.reads;

import dev.millrace.engine.snapshot.SnapshotException;
import dev.millrace.runtime.Neighbours;
import dev.millrace.state.bytes.ByteReader;
import dev.millrace.state.bytes.Bytes;
import dev.millrace.state.store.ByteRanges;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.common.errors.InterruptException;

/** Cursors on the state of a task that runs on another node. They fetch a page at a time. */
public final class RemoteRead {
  /** A node that is silent for this long has stopped, and its tasks are about to move. */
  private static final Duration PATIENCE = Duration.ofSeconds(5);

  private final Neighbours.Caller caller;
  private final String address;
  private final ReadRequest request;
  private final List<PagedCursor> cursors = new ArrayList<>();
  private final long session;
  private boolean ended;

  private RemoteRead(Neighbours.Caller caller, String address, ReadRequest request) {
    this.caller = caller;
    this.address = address;
    this.request = request;
    ByteReader answer = call(request);
    session = answer.readLong();
    while (answer.hasMore()) {
      cursors.add(new PagedCursor(cursors.size(), Page.read(answer)));
    }
  }

  /** Closing one of the cursors ends them all. */
  public static List<ByteRanges.Cursor> open(
      Neighbours.Caller caller, String address, ReadRequest request) {
    return List.copyOf(new RemoteRead(caller, address, request).cursors);
  }

  private ByteReader call(ReadRequest asked) {
    try {
      return new ByteReader(caller.call(address, asked.write(), PATIENCE));
    } catch (InterruptedException e) {
      throw new InterruptException(e);
    }
  }

  private void end() {
    if (!ended && cursors.stream().anyMatch(cursor -> !cursor.page.last())) {
      try {
        call(request.next(session, ReadRequest.CLOSE));
      } catch (SnapshotException gone) {
        // The session expires by itself.
      }
    }
    ended = true;
  }

  private final class PagedCursor implements ByteRanges.Cursor {
    private final int index;
    private Page page;
    private byte[] key = Bytes.EMPTY;
    private byte[] value = Bytes.EMPTY;

    PagedCursor(int index, Page first) {
      this.index = index;
      page = first;
    }

    @Override
    public boolean next() {
      while (!page.entries().hasMore()) {
        if (page.last()) {
          return false;
        }
        // A call that fails has lost the session, and leaves nothing to close.
        ended = true;
        ByteReader answer = call(request.next(session, index));
        ended = false;
        answer.skip(Long.BYTES);
        page = Page.read(answer);
      }
      key = page.entries().readBytes();
      value = page.entries().readBytes();
      return true;
    }

    @Override
    public byte[] key() {
      return key;
    }

    @Override
    public byte[] value() {
      return value;
    }

    @Override
    public void close() {
      end();
    }
  }
}
