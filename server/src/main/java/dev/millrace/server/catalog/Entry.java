package dev.millrace.server.catalog;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.millrace.planner.ProjectText;
import java.io.IOException;
import java.io.UncheckedIOException;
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

  private static final ObjectMapper JSON =
      new ObjectMapper().enable(DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES);

  static {
    JSON.getFactory()
        .setStreamReadConstraints(
            JSON.getFactory()
                .streamReadConstraints()
                .rebuild()
                .maxStringLength(Integer.MAX_VALUE)
                .build());
  }

  public String name() {
    return text.name();
  }

  /** Whether another text has the same contents and parameters, whatever its files are called. */
  public boolean hasText(ProjectText other) {
    return contents(text).equals(contents(other)) && text.parameters().equals(other.parameters());
  }

  Entry dropped() {
    ProjectText nameOnly = new ProjectText(name(), text.main(), Map.of(), Map.of());
    return new Entry(version, applicationId, deployedAt, nameOnly, "", true);
  }

  byte[] write() {
    try {
      return JSON.writeValueAsBytes(this);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static Entry read(byte[] record) throws IOException {
    JsonNode tree = JSON.readTree(record);
    if (tree.path("version").asInt() != VERSION) {
      throw new IOException(
          "its format version is '%s', and this release reads version %d"
              .formatted(tree.path("version").asText(), VERSION));
    }
    return JSON.treeToValue(tree, Entry.class);
  }

  private static List<List<String>> contents(ProjectText text) {
    return List.of(
        List.of(text.files().getOrDefault(text.main(), "")),
        text.files().values().stream().sorted().toList());
  }
}
