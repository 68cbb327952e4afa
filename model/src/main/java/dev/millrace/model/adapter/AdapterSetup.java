package dev.millrace.model.adapter;

import dev.millrace.model.Schema;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * All that one adapter is opened with.
 *
 * @param id the same on every node and after every restart, and never used by another adapter or
 *     another creation of the project
 * @param deployed whether it runs on a node; otherwise the run ends with the process
 * @param properties those that the program sets; each PATH is absolute and allowed
 */
public record AdapterSetup(
    String id, boolean deployed, Schema schema, Map<String, String> properties) {
  public AdapterSetup {
    properties = Map.copyOf(properties);
  }

  public @Nullable String get(String property) {
    return properties.get(property);
  }

  public String get(String property, String unstated) {
    return properties.getOrDefault(property, unstated);
  }

  /** The value of a property that its type declares as required. */
  public String require(String property) {
    return Objects.requireNonNull(properties.get(property), property);
  }

  public boolean isTrue(String property, boolean unstated) {
    return Boolean.parseBoolean(get(property, Boolean.toString(unstated)));
  }
}
