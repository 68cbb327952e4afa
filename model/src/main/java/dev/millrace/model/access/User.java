package dev.millrace.model.access;

import java.util.Set;

/** Someone whose credentials were accepted. Access rules name users and groups. */
public record User(String name, Set<String> groups) {
  public User {
    groups = Set.copyOf(groups);
  }
}
