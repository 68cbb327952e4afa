package dev.millrace.connectors.adapter;

import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The next offset of each partition of a topic, as text: {@code 0:17,1:4}. */
public final class Offsets {
  private Offsets() {}

  public static String format(Map<Integer, Long> offsets) {
    return new TreeMap<>(offsets)
        .entrySet().stream()
            .map(entry -> entry.getKey() + ":" + entry.getValue())
            .collect(Collectors.joining(","));
  }

  /** A map that the caller may change. */
  public static Map<Integer, Long> parse(@Nullable String text) {
    Map<Integer, Long> offsets = new TreeMap<>();
    if (text != null && !text.isEmpty()) {
      for (String entry : text.split(",", -1)) {
        int colon = entry.indexOf(':');
        offsets.put(
            Integer.parseInt(entry.substring(0, colon)),
            Long.parseLong(entry.substring(colon + 1)));
      }
    }
    return offsets;
  }
}
