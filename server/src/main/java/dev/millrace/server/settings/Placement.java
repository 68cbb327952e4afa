package dev.millrace.server.settings;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Where a node runs. The options of {@code millrace server} override these.
 *
 * @param listen HOST:PORT
 * @param advertise the HOST:PORT at which the other nodes reach this one
 */
public record Placement(
    @Nullable String brokers,
    @Nullable String listen,
    @Nullable String advertise,
    @Nullable Path folder,
    @Nullable String cluster) {
  private static final String ADDRESS = "(\\[[0-9A-Fa-f:.]+]|[A-Za-z0-9_.-]+):\\d{1,5}";

  static Placement read(SettingsFile file) {
    String brokers = file.text("kafka.bootstrap.servers");
    if (brokers != null) {
      for (String broker : brokers.split(",", -1)) {
        check(file, "kafka.bootstrap.servers", broker.strip().replaceFirst("^\\w+://", ""));
      }
    }
    return new Placement(
        brokers,
        check(file, "listen", file.text("listen")),
        check(file, "advertise", file.text("advertise")),
        file.path("dir"),
        file.text("cluster"));
  }

  private static @Nullable String check(SettingsFile file, String key, @Nullable String address) {
    if (address != null
        && !(address.matches(ADDRESS)
            && Integer.parseInt(address.substring(address.lastIndexOf(':') + 1)) <= 65_535)) {
      throw file.wrong(key, "has '" + address + "', which is not HOST:PORT");
    }
    return address;
  }
}
