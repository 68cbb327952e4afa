package dev.millrace.planner.load;

import dev.millrace.parser.ast.Name;
import java.util.ArrayDeque;
import java.util.Deque;

/** The names of a project's files, which are paths from the folder of its first file. */
public final class FileNames {
  private FileNames() {}

  /** The name of the file that a text in another file refers to. */
  public static String resolve(Name reference, String main) {
    String holder = reference.span().file();
    String written = reference.text();
    if (Libraries.isLibrary(written)) {
      return written;
    }
    String path =
        holder.equals(main) || written.startsWith("/")
            ? written
            : holder.substring(0, holder.lastIndexOf('/') + 1) + written;
    Deque<String> parts = new ArrayDeque<>();
    for (String part : path.split("/", -1)) {
      if (part.equals("..") && !parts.isEmpty() && !parts.getLast().equals("..")) {
        parts.removeLast();
      } else if (!part.isEmpty() && !part.equals(".")) {
        parts.add(part);
      }
    }
    String name = (path.startsWith("/") ? "/" : "") + String.join("/", parts);
    return name.equals(main.substring(main.lastIndexOf('/') + 1)) ? main : name;
  }
}
