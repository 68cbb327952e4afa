package dev.millrace.planner.declare;

import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The properties of streams and windows, and what each applies to. */
public enum Setting {
  TOPIC(Relation.Kind.INPUT, Relation.Kind.OUTPUT),
  FORMAT(Relation.Kind.INPUT, Relation.Kind.OUTPUT),
  KEY(Relation.Kind.OUTPUT),
  TOMBSTONE_COLUMN(Relation.Kind.OUTPUT),
  PARTITIONED_BY(Relation.Kind.INPUT),
  TIMESTAMP_COLUMN(Relation.Kind.INPUT),
  TIMESTAMP_FORMAT(Relation.Kind.INPUT),
  OUT_OF_ORDER_DELAY(Relation.Kind.INPUT),
  MAXIMUM_DELAY(Relation.Kind.INPUT),
  QUIET_CLOCK(Relation.Kind.INPUT),
  LATE_ROWS(Relation.Kind.INPUT),
  MAXIMUM_AHEAD(Relation.Kind.INPUT),
  REFERENCE(Relation.Kind.INPUT),
  ON_ERROR(Relation.Kind.INPUT),
  GUARANTEED_DELIVERY(Relation.Kind.values()),
  SYNCHRONIZATION(Relation.Kind.values()),
  INDEXCOLUMNS(Relation.Kind.WINDOW);

  private final String appliesTo;

  Setting(Relation.Kind... kinds) {
    this.appliesTo = Stream.of(kinds).map(Relation.Kind::name).collect(Collectors.joining(" or "));
  }

  /** The setting of that name, ignoring case, spaces and underscores. */
  static Optional<Setting> named(String name) {
    return Stream.of(values())
        .filter(setting -> squeeze(setting.name()).equalsIgnoreCase(squeeze(name)))
        .findFirst();
  }

  private static String squeeze(String name) {
    return name.replace(" ", "").replace("_", "");
  }

  boolean appliesTo(Relation.Kind kind) {
    return appliesTo.contains(kind.name());
  }

  /** What has it, such as "INPUT or OUTPUT STREAM". */
  String holders() {
    return appliesTo(Relation.Kind.WINDOW) ? appliesTo : appliesTo + " STREAM";
  }

  @Override
  public String toString() {
    return name().replace('_', ' ');
  }
}
