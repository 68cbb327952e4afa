package dev.millrace.planner;

import dev.millrace.model.diagnostic.Span;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.plan.Program;
import dev.millrace.model.query.SnapshotQuery;
import dev.millrace.parser.SourceFile;
import dev.millrace.parser.TextLimits;
import dev.millrace.parser.ast.Query;
import dev.millrace.planner.bind.Globals;
import dev.millrace.planner.bind.Problems;
import dev.millrace.planner.bind.Rejected;
import dev.millrace.planner.load.Gatherer;
import dev.millrace.planner.load.ProjectFiles;
import dev.millrace.planner.query.Snapshots;
import dev.millrace.planner.statement.ProjectAnalysis;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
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
    Problems problems = new Problems();
    try {
      Program program = new ProjectAnalysis(text, limits, problems).program(target);
      return new Compiled(program, problems.diagnostics());
    } catch (Rejected rejected) {
      throw problems.refusal();
    }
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
    SourceFile file = new SourceFile(QUERY, sql, limits);
    Query query = file.parseSnapshot();
    Problems problems = new Problems();
    try {
      if (parameters.size() > file.markCount()) {
        throw problems.reject(
            "unbound-mark",
            start,
            "the query has %d ? but was given %d parameters"
                .formatted(file.markCount(), parameters.size()),
            "send one parameter for each ?");
      }
      List<Expression> marks = new ArrayList<>();
      for (Object parameter : parameters) {
        Expression mark = Snapshots.mark(parameter);
        if (mark == null) {
          throw problems.reject(
              "bad-value",
              start,
              "parameter " + (marks.size() + 1) + " is of no type that CCL has",
              "send a boolean, a finite number, a string or null");
        }
        marks.add(mark);
      }
      return new Snapshots(program, new Globals(problems, limits, marks)).query(query);
    } catch (Rejected rejected) {
      throw problems.refusal();
    }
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
}
