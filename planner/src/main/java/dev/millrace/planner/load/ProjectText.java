package dev.millrace.planner.load;

import java.util.Map;

/**
 * All that a project is compiled from.
 *
 * @param main the name of the first file, a key of {@code files}
 * @param files the text of that file and of all it imports, by their names
 * @param parameters values for CREATE PARAMETER, as the user typed them
 */
public record ProjectText(
    String name, String main, Map<String, String> files, Map<String, String> parameters) {
  public ProjectText {
    files = Map.copyOf(files);
    parameters = Map.copyOf(parameters);
  }

  public static ProjectText of(String name, String text) {
    return new ProjectText(name, name + ".ccl", Map.of(name + ".ccl", text), Map.of());
  }
}
