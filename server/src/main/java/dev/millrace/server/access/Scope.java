package dev.millrace.server.access;

import dev.millrace.server.access.Resource.Kind;
import org.jspecify.annotations.Nullable;

/**
 * The resources that one word after {@code on} covers.
 *
 * @param kind CLUSTER for {@code *}, which covers every kind
 * @param part null for a project with all its streams and windows
 */
record Scope(Kind kind, Glob name, @Nullable Glob part) {
  static Scope parse(String word) {
    if (word.equals("*")) {
      return new Scope(Kind.CLUSTER, Glob.exactCase(word), null);
    }
    for (Kind kind : Kind.values()) {
      String prefix = kind.prefix();
      if (!prefix.isEmpty() && word.startsWith(prefix) && word.length() > prefix.length()) {
        String name = word.substring(prefix.length());
        return new Scope(
            kind, kind == Kind.TOPIC ? Glob.exactCase(name) : Glob.anyCase(name), null);
      }
    }
    String[] names = word.split("\\.", 2);
    if (!names[0].matches("[A-Za-z0-9_*-]+") || (names.length == 2 && names[1].isEmpty())) {
      throw new IllegalArgumentException(
          "'%s' is not *, PROJECT, PROJECT.STREAM, topic:NAME, database:NAME or adapter:TYPE"
              .formatted(word));
    }
    return new Scope(
        Kind.PROJECT, Glob.exactCase(names[0]), names.length == 2 ? Glob.anyCase(names[1]) : null);
  }

  boolean covers(Resource resource) {
    return reaches(resource)
        && (part == null || (resource.part() != null && part.matches(resource.part())));
  }

  /** Whether it covers the resource, or some stream or window of its project. */
  boolean reaches(Resource resource) {
    return kind == Kind.CLUSTER || (kind == resource.kind() && name.matches(resource.name()));
  }

  /** Whether the action is ever done to what this covers. */
  boolean admits(Action action) {
    boolean wholeProjects = kind == Kind.CLUSTER || (kind == Kind.PROJECT && part == null);
    return switch (action) {
      case DEPLOY, MANAGE, STATUS -> wholeProjects;
      case QUERY -> wholeProjects || kind == Kind.PROJECT;
      case PRODUCE, CONSUME -> true;
    };
  }
}
