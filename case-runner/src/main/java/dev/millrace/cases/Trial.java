package dev.millrace.cases;

import dev.millrace.cases.Script.Snapshot;
import dev.millrace.cases.Script.Step;
import dev.millrace.cases.Script.Word;
import dev.millrace.engine.snapshot.SnapshotException;
import dev.millrace.model.Answer;
import dev.millrace.model.diagnostic.Diagnostic;
import dev.millrace.model.diagnostic.RefusedException;
import dev.millrace.model.plan.Input;
import dev.millrace.model.plan.Plan;
import dev.millrace.model.plan.Program;
import dev.millrace.model.query.Selection;
import dev.millrace.model.query.SnapshotQuery;
import dev.millrace.planner.Compiler;
import dev.millrace.planner.declare.Target;
import dev.millrace.planner.load.ProjectText;
import dev.millrace.planner.stage.Layout;
import dev.millrace.planner.stage.Stager;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** Runs one case on one host, and throws a {@link CaseFailure} unless it passes. */
final class Trial {
  private Trial() {}

  static void run(Case tested, CaseHost host) {
    Script script = tested.script();
    Plan plan;
    try {
      plan = plan(tested, script, host.partitions());
    } catch (RefusedException e) {
      checkRefusal(tested.line(), "program", script.refusal(), wording(e), e);
      return;
    }
    requireNoRefusal("program", script.refusal());
    Backlogs backlogs = new Backlogs(script, plan, host.seed());
    ExpectedStreams expected = new ExpectedStreams(script, plan.program(), host.earliestMillis());
    try (CaseRun run = host.open(plan)) {
      for (Step step : script.steps()) {
        backlogs.next(step).forEach(run::deliver);
        if (step.snapshot() != null) {
          ask(step.snapshot(), plan.program(), run);
        }
      }
      expected.check(run::published);
    }
  }

  private static Plan plan(Case tested, Script script, int partitions) {
    Path file = tested.file().toAbsolutePath();
    ProjectText text =
        Compiler.gather(
            "case",
            String.valueOf(file.getFileName()),
            tested.program(),
            Objects.requireNonNull(file.getParent()),
            Map.of());
    Program program = Compiler.compile(text, Target.CASE).program();
    Map<String, Integer> inputPartitions =
        script.onePartition()
            ? program.inputs().stream().collect(Collectors.toMap(Input::name, input -> 1))
            : Map.of();
    return Stager.plan(program, new Layout(partitions, inputPartitions));
  }

  private static void ask(Snapshot snapshot, Program program, CaseRun run) {
    try {
      SnapshotQuery query = Compiler.snapshot(program, snapshot.sql(), List.of());
      Answer answer = run.query(query);
      requireNoRefusal("query", snapshot.refusal());
      checkAnswer(snapshot, answer, isOrdered(query));
    } catch (RefusedException e) {
      checkRefusal(snapshot.line(), "query", snapshot.refusal(), wording(e), e);
    } catch (SnapshotException e) {
      checkRefusal(snapshot.line(), "query", snapshot.refusal(), String.valueOf(e.getMessage()), e);
    }
  }

  private static void checkAnswer(Snapshot snapshot, Answer answer, boolean ordered) {
    List<ExpectedRow> expected =
        snapshot.answer().stream()
            .map(values -> new ExpectedRow(values, answer.schema(), "the answer"))
            .toList();
    int rows = Math.max(expected.size(), answer.rows().size());
    int together = ordered ? 1 : rows;
    for (int from = 0; from < rows; from += together) {
      Difference difference =
          Difference.between(part(expected, from, together), part(answer.rows(), from, together));
      if (difference != null) {
        String heading = "the answer differs" + (ordered ? " in row " + (from + 1) : "");
        throw difference.failure(snapshot.line(), heading, answer.schema());
      }
    }
  }

  private static <T> List<T> part(List<T> list, int from, int length) {
    return list.subList(Math.min(from, list.size()), Math.min(from + length, list.size()));
  }

  private static boolean isOrdered(SnapshotQuery query) {
    Selection overall = query.overall();
    return (overall != null && !overall.order().isEmpty())
        || (query.selects().size() == 1 && !query.selects().get(0).selection().order().isEmpty());
  }

  private static void requireNoRefusal(String subject, List<Word> words) {
    if (!words.isEmpty()) {
      throw new CaseFailure(
          words.get(0).line(), "the " + subject + " should be refused, but it was accepted");
    }
  }

  private static void checkRefusal(
      int line, String subject, List<Word> words, String wording, RuntimeException refusal) {
    if (words.isEmpty()) {
      throw new CaseFailure(line, "the " + subject + " was refused:\n" + refusal.getMessage());
    }
    for (Word word : words) {
      if (!wording.toLowerCase(Locale.ROOT).contains(word.text().toLowerCase(Locale.ROOT))) {
        throw new CaseFailure(
            word.line(),
            "the %s was refused, but the message does not say '%s':\n%s"
                .formatted(subject, word.text(), refusal.getMessage()));
      }
    }
  }

  /** What the errors say. The quoted line is left out, since it holds most words anyway. */
  private static String wording(RefusedException refusal) {
    return refusal.diagnostics().stream()
        .filter(diagnostic -> diagnostic.severity() == Diagnostic.Severity.ERROR)
        .map(error -> error.problem() + "\n" + Objects.requireNonNullElse(error.help(), ""))
        .collect(Collectors.joining("\n"));
  }
}
