package dev.millrace.server.http;

import dev.millrace.server.problem.Problem;
import io.javalin.http.Context;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import org.eclipse.jetty.ee10.servlet.ServletContextRequest;
import org.eclipse.jetty.io.EndPoint;

/**
 * The clients that follow streams on this node. Each has a thread, which blocks while its client
 * does not read, so nothing piles up for it. Such a client may pause for long, as under a pager,
 * but not at another's cost: it is cut off when its place is needed, or the node stops.
 */
final class Feeds {
  private static final Duration STALLED = Duration.ofSeconds(5);
  private static final long NOT_WRITING = Long.MIN_VALUE;

  /** Of one write, so that a slow client can be told from one that has stopped. */
  private static final int PIECE_BYTES = 1 << 16;

  private final int most;
  private final Set<Feed> open = new HashSet<>();

  Feeds(int most) {
    this.most = most;
  }

  /** One client's place, and the way to its socket. */
  final class Feed extends OutputStream {
    private final Context context;
    private final EndPoint socket;
    private volatile long writingSince = NOT_WRITING;

    private Feed(Context context) {
      this.context = context;
      var request = ServletContextRequest.getServletContextRequest(context.req());
      socket = request.getConnectionMetaData().getConnection().getEndPoint();
    }

    @Override
    public void write(int value) throws IOException {
      write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      try {
        OutputStream out = context.res().getOutputStream();
        for (int done = 0; done < length; done += PIECE_BYTES) {
          writingSince = System.nanoTime();
          out.write(bytes, offset + done, Math.min(PIECE_BYTES, length - done));
          out.flush();
        }
      } finally {
        writingSince = NOT_WRITING;
      }
    }

    /** Gives up the place. The response is the server's to end. */
    @Override
    public void close() {
      synchronized (Feeds.this) {
        open.remove(this);
      }
    }

    private long blockedNanos() {
      long since = writingSince;
      return since == NOT_WRITING ? 0 : System.nanoTime() - since;
    }

    private void cutOff() {
      socket.close(new IOException("the client has stopped reading"));
      close();
    }
  }

  /** Throws a Problem if all places are taken by clients that do read. */
  synchronized Feed admit(Context context, String topic) {
    if (open.size() >= most) {
      open.stream()
          .filter(feed -> feed.blockedNanos() > STALLED.toNanos())
          .findAny()
          .orElseThrow(
              () ->
                  new Problem(
                      Problem.Kind.BUSY,
                      "%d clients follow streams on this node already, the limit consumers; read the topic %s with a Kafka client"
                          .formatted(most, topic)))
          .cutOff();
    }
    Feed feed = new Feed(context);
    open.add(feed);
    return feed;
  }

  synchronized int size() {
    return open.size();
  }

  /** Cuts off the clients that could not be told that the node is stopping. */
  synchronized void cutOffBlocked() {
    open.stream()
        .filter(feed -> feed.blockedNanos() > Duration.ofMillis(100).toNanos())
        .toList()
        .forEach(Feed::cutOff);
  }
}
