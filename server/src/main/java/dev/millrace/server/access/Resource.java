package dev.millrace.server.access;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What an action is done to.
 *
 * @param part a stream or a window of the project
 */
public record Resource(Kind kind, String name, @Nullable String part) {
  /** The whole cluster, which only a rule on {@code *} covers. */
  public static final Resource CLUSTER = new Resource(Kind.CLUSTER, "*", null);

  /** In a rule, each but the first two is written in front of the name, as in topic:orders. */
  public enum Kind {
    CLUSTER,
    PROJECT,
    TOPIC,
    DATABASE,
    ADAPTER;

    String prefix() {
      return this == CLUSTER || this == PROJECT ? "" : name().toLowerCase(Locale.ROOT) + ":";
    }
  }

  public static Resource project(String name) {
    return new Resource(Kind.PROJECT, name, null);
  }

  public static Resource part(String project, String streamOrWindow) {
    return new Resource(Kind.PROJECT, project, streamOrWindow);
  }

  public static Resource topic(String name) {
    return new Resource(Kind.TOPIC, name, null);
  }

  /** As a rule would name it. */
  @Override
  public String toString() {
    return kind.prefix() + name + (part == null ? "" : "." + part);
  }
}
