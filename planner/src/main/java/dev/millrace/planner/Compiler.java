package dev.millrace.planner;

import dev.millrace.model.diagnostic.Span;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.plan.Program;
import dev.millrace.model.query.SnapshotQuery;
import dev.millrace.parser.SourceFile;
import dev.millrace.parser.TextLimits;
import dev.millrace.parser.ast.Query;
import dev.millrace.planner.bind.Globals;
import dev.millrace.planner.bind.Marks;
import dev.millrace.planner.bind.Problems;
import dev.millrace.planner.bind.Rejected;
import dev.millrace.planner.declare.Target;
import dev.millrace.planner.load.Gatherer;
import dev.millrace.planner.load.ProjectFiles;
import dev.millrace.planner.load.ProjectText;
import dev.millrace.planner.query.Snapshots;
import dev.millrace.planner.statement.ProjectAnalysis;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Turns text into programs and snapshot queries, or throws {@link RefusedException}. */
public final class Compiler {
  /** What diagnostics call the text of a snapshot query. */
  private static final String QUERY = "query";

  private Compiler() {}

  public static Compiled compile(ProjectText text, Target target) {
    return compile(text, target, TextLimits.DEFAULT);
  }

  public static Compiled compile(ProjectText text, Target target, TextLimits limits) {
    return analyse(
        limits,
        problems -> {
          Program program = new ProjectAnalysis(text, limits, problems).program(target);
          return new Compiled(program, problems.diagnostics());
        });
  }

  /** Compiles SQL whose {@code ?} marks take Boolean, Number, String or null parameters. */
  public static SnapshotQuery snapshot(
      Program program, String sql, List<? extends @Nullable Object> parameters) {
    return snapshot(program, sql, parameters, TextLimits.DEFAULT);
  }

  public static SnapshotQuery snapshot(
      Program program, String sql, List<? extends @Nullable Object> parameters, TextLimits limits) {
    Span start = ProjectFiles.start(QUERY, sql);
    ProjectFiles.checkSize(start, List.of(sql), limits);
    return analyse(
        limits,
        problems -> {
          SourceFile file = new SourceFile(QUERY, sql, limits);
          Query query = file.parseSnapshot();
          List<Expression> marks = Marks.values(parameters, file.markCount(), start, problems);
          return new Snapshots(program, new Globals(problems, limits, marks)).query(query);
        });
  }

  /** Gathers a program's text, called {@code main}, and the files it names from a folder. */
  public static ProjectText gather(
      String name, String main, String text, Path folder, Map<String, String> parameters) {
    return gather(name, main, text, folder, parameters, TextLimits.DEFAULT);
  }

  public static ProjectText gather(
      String name,
      String main,
      String text,
      Path folder,
      Map<String, String> parameters,
      TextLimits limits) {
    return new ProjectText(name, main, Gatherer.gather(main, text, folder, limits), parameters);
  }

  private static <T> T analyse(TextLimits limits, Function<Problems, T> analysis) {
    Problems problems = new Problems();
    try {
      return DeepStack.run(limits, () -> analysis.apply(problems));
    } catch (Rejected rejected) {
      throw problems.refusal();
    }
  }
}
