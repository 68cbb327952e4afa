package dev.millrace.cases.random;

import dev.millrace.model.plan.Program;
import dev.millrace.planner.Compiler;
import dev.millrace.planner.declare.Target;
import dev.millrace.planner.load.ProjectText;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/**
 * A program and its input.
 *
 * @param statements without semicolons, and with braces round their optional parts; the braces of
 *     CCL are written « and »
 * @param lines the last one moves the clock
 */
record Scenario(long seed, List<String> statements, List<Line> lines) {
  static Scenario of(long seed) {
    Dice dice = new Dice(seed);
    List<String> statements = RandomProgram.write(dice);
    List<String> inputs =
        statements.stream().filter(text -> text.matches("CREATE (SCHEMA|INPUT) .*")).toList();
    Program declared = new Scenario(seed, inputs, List.of()).compile();
    return new Scenario(seed, statements, RandomLines.make(dice, declared.inputs()));
  }

  String text() {
    return statements.stream()
        .map(
            statement ->
                statement.replaceAll("[{}]", "").replace('«', '{').replace('»', '}') + ";\n")
        .collect(Collectors.joining());
  }

  boolean drawsRandomNumbers() {
    return text().contains("RANDOM()");
  }

  Program compile() {
    return Compiler.compile(ProjectText.of("random", text()), Target.CASE).program();
  }

  /** The lines in runs, each up to and including a move of the clock. */
  List<List<Line>> backlogs() {
    List<List<Line>> backlogs = new ArrayList<>();
    int start = 0;
    for (int index = 0; index < lines.size(); index++) {
      if (lines.get(index).stream() == null) {
        backlogs.add(lines.subList(start, index + 1));
        start = index + 1;
      }
    }
    return backlogs;
  }
}
