package dev.millrace.connectors.adapter;

import dev.millrace.model.adapter.AdapterSetup;
import dev.millrace.model.adapter.Incoming;
import dev.millrace.model.adapter.RowReader;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.zeromq.SocketType;
import org.zeromq.ZMQ;

/** The {@code zmq} input adapter. A message's last frame is a record, and its first a key. */
final class ZmqSource implements RowReader {
  private final ZmqSocket zmq;
  private final int recordBytes;
  private long messages;

  ZmqSource(AdapterSetup setup, int recordBytes) throws IOException {
    this.recordBytes = recordBytes;
    SocketType type = SocketType.valueOf(setup.get("SOCKET", "PULL"));
    zmq =
        new ZmqSocket(
            setup,
            type,
            setup.isTrue("BIND", type == SocketType.PULL),
            socket -> {
              socket.setLinger(0);
              // A peer that announces more is cut off, before the memory is taken.
              socket.setMaxMsgSize(2L * recordBytes);
              if (type == SocketType.SUB) {
                socket.subscribe(ZMQ.SUBSCRIPTION_ALL);
              }
            });
  }

  @Override
  public @Nullable Incoming next(Duration patience) {
    ZMQ.Socket socket = zmq.socket();
    socket.setReceiveTimeOut((int) patience.toMillis());
    byte[] value = socket.recv();
    if (value == null) {
      return null;
    }
    byte[] key = socket.hasReceiveMore() ? value : null;
    while (socket.hasReceiveMore()) {
      value = socket.recv();
    }
    String place = "message " + ++messages;
    if (value.length > recordBytes) {
      return new Incoming.Unreadable(
          place,
          "the message has %d bytes, and the limit record-bytes is %d"
              .formatted(value.length, recordBytes),
          null);
    }
    return new Incoming.Encoded(place, -1, -1, key, value, List.of());
  }

  @Override
  public void close() {
    zmq.close();
  }
}
