package dev.millrace.connectors.adapter;

import dev.millrace.model.adapter.AdapterSetup;
import dev.millrace.model.adapter.Endpoint;
import dev.millrace.model.adapter.RefusedByTargetException;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import org.zeromq.SocketType;
import org.zeromq.ZMQ;
import org.zeromq.ZMQException;

/** A ZeroMQ socket with a context of its own. */
final class ZmqSocket implements AutoCloseable {
  private final ZMQ.Context context;
  private final ZMQ.Socket socket;

  /** Binds or connects after {@code tune} has set the socket's options. */
  ZmqSocket(AdapterSetup setup, SocketType type, boolean binds, Consumer<ZMQ.Socket> tune)
      throws IOException {
    String address = address(setup);
    context = ZMQ.context(1);
    socket = context.socket(type);
    try {
      socket.setIPv6(address.contains("["));
      tune.accept(socket);
      if (!(binds ? socket.bind(address) : socket.connect(address))) {
        throw new ZMQException(socket.errno());
      }
    } catch (ZMQException | IllegalArgumentException e) {
      close();
      String why =
          e instanceof ZMQException failure
              ? ZMQ.Error.findByCode(failure.getErrorCode()).getMessage()
              : e.getMessage();
      throw new IOException(
          "cannot %s %s: %s".formatted(binds ? "listen on" : "connect to", address, why), e);
    }
  }

  static String address(AdapterSetup setup) throws IOException {
    List<Endpoint> endpoints = Endpoint.parseAll(setup.require("ENDPOINT"));
    if (endpoints.size() > 1) {
      throw new RefusedByTargetException("it takes one ENDPOINT; attach an adapter for each");
    }
    return "tcp://" + endpoints.get(0);
  }

  ZMQ.Socket socket() {
    return socket;
  }

  @Override
  public void close() {
    // JeroMQ would take the interrupt for a failure, and leave its threads behind.
    boolean interrupted = Thread.interrupted();
    socket.close();
    context.term();
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
