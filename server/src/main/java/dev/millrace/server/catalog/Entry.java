package dev.millrace.server.catalog;

import dev.millrace.planner.load.ProjectText;
import java.util.List;
import java.util.Map;

/**
 * One creation of a project, as the catalog stores it in JSON under its application id.
 *
 * @param version of this format
 * @param deployedAt in ISO 8601
 * @param plan the physical plan, in its own versioned format
 * @param dropping the project is gone, but its internal topics may not be yet. Any node finishes
 *     that work, so a node that dies halfway leaves nothing behind
 */
public record Entry(
    int version,
    String applicationId,
    String deployedAt,
    ProjectText text,
    String plan,
    boolean dropping) {
  public static final int VERSION = 1;

  public String name() {
    return text.name();
  }

  /** Whether another text has the same contents and parameters, whatever its files are called. */
  public boolean hasText(ProjectText other) {
    return sameText(text, other);
  }

  public static boolean sameText(ProjectText one, ProjectText other) {
    return contents(one).equals(contents(other)) && one.parameters().equals(other.parameters());
  }

  Entry dropped() {
    ProjectText nameOnly = new ProjectText(name(), text.main(), Map.of(), Map.of());
    return new Entry(version, applicationId, deployedAt, nameOnly, "", true);
  }

  Entry revised(ProjectText newText, String newPlan) {
    return new Entry(version, applicationId, deployedAt, newText, newPlan, dropping);
  }

  private static List<List<String>> contents(ProjectText text) {
    return List.of(
        List.of(text.files().getOrDefault(text.main(), "")),
        text.files().values().stream().sorted().toList());
  }
}
