package dev.millrace.model.adapter;

import java.util.List;

/**
 * A property that a type of adapter takes. The planner checks its value, and a node refuses a PATH
 * or an ENDPOINT that its configuration does not allow.
 *
 * @param name in capitals, with spaces between its words
 * @param choices the values of a CHOICE
 */
public record AdapterProperty(String name, Kind kind, boolean required, List<String> choices) {
  public AdapterProperty {
    choices = List.copyOf(choices);
  }

  /** What its value is. */
  public enum Kind {
    TEXT,
    BOOLEAN,
    /** A whole number, 0 or more. */
    COUNT,
    /** A number above 0. */
    RATE,
    CHOICE,
    /** A file. */
    PATH,
    /** {@code host:port}, perhaps after {@code tcp://}; several have commas between. */
    ENDPOINT
  }

  public static AdapterProperty required(String name, Kind kind) {
    return new AdapterProperty(name, kind, true, List.of());
  }

  public static AdapterProperty optional(String name, Kind kind) {
    return new AdapterProperty(name, kind, false, List.of());
  }

  public static AdapterProperty choice(String name, String... choices) {
    return new AdapterProperty(name, Kind.CHOICE, false, List.of(choices));
  }
}
