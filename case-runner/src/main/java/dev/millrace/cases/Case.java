package dev.millrace.cases;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * One case of a file, as text.
 *
 * @param preamble the file's lines before its first case
 * @param line the number of its {@code ===} line
 * @param body the lines after that one
 */
public record Case(Path file, List<String> preamble, int line, String name, List<String> body) {
  private static final String HEADING = "===";
  private static final String DIVIDER = "---";

  /** The cases in a file's text. */
  public static List<Case> allIn(Path file, String text) {
    List<String> lines = text.replaceFirst("^\uFEFF", "").lines().toList();
    List<Case> cases = new ArrayList<>();
    int start = nextHeading(lines, 0);
    List<String> preamble = lines.subList(0, start);
    while (start < lines.size()) {
      int end = nextHeading(lines, start + 1);
      String name = lines.get(start).strip().substring(HEADING.length()).strip();
      cases.add(new Case(file, preamble, start + 1, name, lines.subList(start + 1, end)));
      start = end;
    }
    return cases;
  }

  /** The preamble and the case's statements, each on the line that it has in the file. */
  String program() {
    List<String> lines = new ArrayList<>(preamble);
    while (lines.size() < line) {
      lines.add("");
    }
    lines.addAll(body.subList(0, divider()));
    return String.join("\n", lines);
  }

  Script script() {
    int first = divider() + 1;
    return ScriptReader.read(body.subList(first, body.size()), line + 1 + first, line);
  }

  private int divider() {
    int index = body.stream().map(String::strip).toList().indexOf(DIVIDER);
    if (index < 0) {
      throw new CaseFailure(line, "the case has no --- line; put one between program and rows");
    }
    return index;
  }

  private static int nextHeading(List<String> lines, int from) {
    int index = from;
    while (index < lines.size() && !lines.get(index).strip().startsWith(HEADING)) {
      index++;
    }
    return index;
  }
}
