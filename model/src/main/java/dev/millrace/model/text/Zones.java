package dev.millrace.model.text;

import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** Time zones by name. */
public final class Zones {
  private static final Map<String, String> REGIONS =
      ZoneId.getAvailableZoneIds().stream()
          .collect(Collectors.toMap(Zones::fold, id -> id, (first, second) -> first));

  private Zones() {}

  /** A region in any case, an abbreviation that {@code java.time} knows, or an offset. */
  public static ZoneId parse(String text) {
    String name = fold(text.strip());
    try {
      return ZoneId.of(REGIONS.getOrDefault(name, name), ZoneId.SHORT_IDS);
    } catch (DateTimeException e) {
      throw new MalformedTextException(
          text, "a time zone", "write a region such as 'America/New_York', 'UTC' or '+05:30'");
    }
  }

  private static String fold(String name) {
    return name.toUpperCase(Locale.ROOT);
  }
}
