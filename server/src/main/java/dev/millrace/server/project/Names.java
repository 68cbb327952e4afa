package dev.millrace.server.project;

import dev.millrace.server.problem.Problem;
import java.util.regex.Pattern;

/** What a project or a cluster may be called. Both names become parts of topics' names. */
public final class Names {
  /** No dot, which parts a project's name from a stream's in topics and on the command line. */
  private static final Pattern NAME = Pattern.compile("[A-Za-z0-9_][A-Za-z0-9_-]{0,63}");

  private Names() {}

  /** Throws a Problem that points to the command's option unless the name will do. */
  public static void check(String what, String name, String option) {
    if (!NAME.matcher(name).matches()) {
      throw new Problem(
          Problem.Kind.WRONG,
          "'%s' cannot name a %s: use up to 64 of A-Z, a-z, 0-9, _ and -; choose another with %s"
              .formatted(name, what, option));
    }
  }
}
