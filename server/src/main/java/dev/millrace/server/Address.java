package dev.millrace.server;

import dev.millrace.server.problem.Problem;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Where a node listens, and what it is called there.
 *
 * @param host as given, but fit for a URL
 */
record Address(String host, InetAddress ip, int port) {
  /** Binds the socket, unless that would open the node to the network with no authentication. */
  static Address bind(ServerSocketChannel socket, NodeOptions options) throws IOException {
    InetAddress ip = InetAddress.getByName(options.host());
    String host = options.host().contains(":") ? "[" + options.host() + "]" : options.host();
    var security = options.settings().security();
    if (!ip.isLoopbackAddress() && !security.authenticates() && !security.insecure()) {
      throw new Problem(
          Problem.Kind.WRONG,
          ("refusing to listen on %s with no authentication, since whoever reaches it could control "
                  + "the node; set access.users (see `millrace user --help`), or pass --insecure")
              .formatted(host));
    }
    socket.bind(new InetSocketAddress(ip, options.port()), 128);
    return new Address(host, ip, socket.socket().getLocalPort());
  }

  /** The node's default id: the same after a restart, and different on another machine. */
  String nodeId() {
    return (machineName() + "-" + host.replaceAll("[\\[\\]]", "") + "-" + port)
        .replaceAll("[^A-Za-z0-9.-]", "-");
  }

  /** The HOST:PORT at which other nodes reach it by default. */
  String advertised() {
    return (ip.isAnyLocalAddress() ? machineName() : host) + ":" + port;
  }

  private static String machineName() {
    // Where the system offers it, the name is read without the look-up that InetAddress makes.
    Path linux = Path.of("/proc/sys/kernel/hostname");
    try {
      return Files.exists(linux)
          ? Files.readAllLines(linux).get(0)
          : InetAddress.getLocalHost().getHostName();
    } catch (IOException e) {
      throw new Problem(
          Problem.Kind.FAILED, "cannot find this machine's name; set node-id and advertise", e);
    }
  }
}
