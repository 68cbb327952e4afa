package dev.millrace.connectors.adapter;

import dev.millrace.model.adapter.Endpoint;
import dev.millrace.model.adapter.RefusedByTargetException;
import dev.millrace.model.plan.Adapter.Direction;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;

/**
 * The folders and endpoints that programs may use.
 *
 * @param limited false where a program runs with its user's own rights
 */
public record Reach(
    boolean limited, List<Path> inputFolders, List<Path> outputFolders, List<Endpoint> endpoints) {
  public static final Reach EVERYTHING = new Reach(false, List.of(), List.of(), List.of());

  /** The file, with no link left in its path. A relative one begins at the first folder. */
  Path file(String written, Direction direction) throws IOException {
    Path path;
    try {
      path = Path.of(written);
    } catch (InvalidPathException e) {
      throw new RefusedByTargetException("'%s' is not the name of a file".formatted(written), e);
    }
    if (!limited) {
      return path.toAbsolutePath();
    }
    boolean input = direction == Direction.INPUT;
    List<Path> folders = input ? inputFolders : outputFolders;
    String setting = input ? "adapter.input-folders" : "adapter.output-folders";
    if (folders.isEmpty()) {
      throw new RefusedByTargetException(
          "this node lets programs %s no files; name a folder in its setting %s"
              .formatted(input ? "read" : "write", setting));
    }
    Path file = real(folders.get(0).resolve(path).normalize());
    for (Path folder : folders) {
      Path allowed = real(folder.normalize());
      // A link that is still there after resolving leads nowhere yet, and could lead anywhere.
      if (file.startsWith(allowed) && !file.equals(allowed) && !hasLink(file)) {
        return file;
      }
    }
    throw new RefusedByTargetException(
        "'%s' is not a file inside the folders that this node's setting %s allows: %s"
            .formatted(written, setting, list(folders)));
  }

  void requireEndpoints(String written) throws IOException {
    for (Endpoint endpoint : Endpoint.parseAll(written)) {
      if (limited && !endpoints.contains(endpoint)) {
        throw new RefusedByTargetException(
            "%s is not among the endpoints that this node's setting adapter.endpoints allows: %s"
                .formatted(endpoint, endpoints.isEmpty() ? "none" : list(endpoints)));
      }
    }
  }

  /** Resolves the links in as much of the path as exists. */
  static Path real(Path path) throws IOException {
    Path parent = path.getParent();
    return parent == null || Files.exists(path)
        ? path.toRealPath()
        : real(parent).resolve(path.getFileName());
  }

  private static boolean hasLink(Path file) {
    for (Path part = file; part != null; part = part.getParent()) {
      if (Files.exists(part, LinkOption.NOFOLLOW_LINKS)) {
        return Files.isSymbolicLink(part);
      }
    }
    return false;
  }

  private static String list(List<?> items) {
    return items.stream().map(Object::toString).collect(Collectors.joining(", "));
  }
}
