package dev.millrace.planner;

import dev.millrace.model.diagnostic.RefusedException;
import dev.millrace.model.plan.Program;
import dev.millrace.model.query.SnapshotQuery;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns text into programs and snapshot queries, or throws {@link RefusedException}. */
@SuppressWarnings("DoNotCallSuggester")
public final class Compiler {
  private Compiler() {}

  public static Compiled compile(ProjectText text, Target target) {
    throw new UnsupportedOperationException();
  }

  /** Compiles SQL whose {@code ?} marks take Boolean, Number, String or null parameters. */
  public static SnapshotQuery snapshot(
      Program program, String sql, List<? extends @Nullable Object> parameters) {
    throw new UnsupportedOperationException();
  }

  /** Gathers a program's text, called {@code main}, and the files it names from a folder. */
  public static ProjectText gather(
      String name, String main, String text, Path folder, Map<String, String> parameters) {
    throw new UnsupportedOperationException();
  }
}
