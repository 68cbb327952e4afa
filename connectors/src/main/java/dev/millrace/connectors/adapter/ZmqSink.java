package dev.millrace.connectors.adapter;

import dev.millrace.connectors.json.JsonEncoder;
import dev.millrace.model.Row;
import dev.millrace.model.adapter.AdapterSetup;
import dev.millrace.model.adapter.Batch;
import dev.millrace.model.adapter.RowWriter;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.function.Consumer;
import org.zeromq.SocketType;

/** The {@code zmq} output adapter: a message for each row, which holds its JSON object. */
final class ZmqSink implements RowWriter {
  private static final int SEND_MILLIS = 100;
  private static final int TRIES_BEFORE_NOTE = 30;
  private static final int LINGER_MILLIS = 10_000;

  private final ZmqSocket zmq;
  private final JsonEncoder encoder;
  private final String address;
  private final Consumer<String> notes;
  private final boolean deployed;

  ZmqSink(AdapterSetup setup, Consumer<String> notes) throws IOException {
    this.notes = notes;
    deployed = setup.deployed();
    address = ZmqSocket.address(setup);
    encoder = new JsonEncoder(setup.schema());
    SocketType type = SocketType.valueOf(setup.get("SOCKET", "PUSH"));
    zmq =
        new ZmqSocket(
            setup,
            type,
            setup.isTrue("BIND", type == SocketType.PUB),
            socket -> {
              // Rows wait in their topic, and not in memory, until a peer has connected.
              socket.setImmediate(false);
              socket.setSendTimeOut(SEND_MILLIS);
              socket.setLinger(LINGER_MILLIS);
              if (type == SocketType.PUB) {
                // A slow subscriber holds the adapter back, and misses nothing.
                socket.setXpubNoDrop(true);
              }
            });
  }

  @Override
  public void write(Batch batch) throws IOException {
    for (Row row : batch.rows()) {
      byte[] message = encoder.encode(row);
      for (int tries = 1; !zmq.socket().send(message); tries++) {
        if (Thread.currentThread().isInterrupted()) {
          throw new InterruptedIOException("stopped while waiting for a peer on " + address);
        }
        if (tries == TRIES_BEFORE_NOTE && !deployed) {
          notes.accept("waiting for a ZeroMQ peer on " + address + " to take rows");
        }
      }
    }
  }

  @Override
  public void close() {
    zmq.close();
  }
}
