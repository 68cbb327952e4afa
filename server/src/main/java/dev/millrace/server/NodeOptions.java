package dev.millrace.server;

import dev.millrace.server.settings.Settings;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Where a node runs. A port of 0 means any free one.
 *
 * @param kafka the brokers, or null to embed one on {@code kafkaPort}
 * @param folder holds state, and the embedded broker's topics
 */
public record NodeOptions(
    @Nullable String kafka,
    int kafkaPort,
    String host,
    int port,
    Path folder,
    String cluster,
    Settings settings) {
  public static final String DEFAULT_CLUSTER = "default";
}
