package dev.millrace.cases;

import dev.millrace.cases.Script.RowLine;
import dev.millrace.cases.Script.Snapshot;
import dev.millrace.cases.Script.Step;
import dev.millrace.cases.Script.Word;
import dev.millrace.model.text.MalformedTextException;
import dev.millrace.model.text.TimestampFormat;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the lines of a {@link Script}. */
final class ScriptReader {
  private static final String NAME = "(`[^`]++`|[^\\s\\[]++)";
  private static final String COMMENT = "(?:\\s++--.*)?";
  private static final Pattern ROW =
      Pattern.compile("([^<>]++)([<>])\\s*+" + NAME + "\\s*+(.*)", Pattern.DOTALL);
  private static final Pattern CLOCK = Pattern.compile("(\\S++)\\s++\\." + COMMENT);
  private static final Pattern SILENT = Pattern.compile("silent\\s++" + NAME + COMMENT);
  private static final Pattern ONE_PARTITION = Pattern.compile("partitions\\s++1" + COMMENT);
  private static final TimestampFormat SECONDS = TimestampFormat.of("seconds");

  private final List<Step> steps = new ArrayList<>();
  private final List<RowLine> backlog = new ArrayList<>();
  private final List<RowLine> expected = new ArrayList<>();
  private final List<Word> silent = new ArrayList<>();
  private final List<Word> refusal = new ArrayList<>();
  private boolean onePartition;
  private boolean hasSnapshot;

  /** The query that a {@code =} or {@code !} line would be about. */
  private @Nullable Snapshot justAbove;

  private ScriptReader() {}

  static Script read(List<String> lines, int firstLine, int caseLine) {
    ScriptReader reader = new ScriptReader();
    for (int i = 0; i < lines.size(); i++) {
      String text = lines.get(i).strip();
      if (!text.isEmpty() && !text.startsWith("--")) {
        reader.readLine(firstLine + i, text);
      }
    }
    return reader.finish(caseLine);
  }

  private void readLine(int line, String text) {
    String rest = text.substring(1).strip();
    switch (text.charAt(0)) {
      case '?' -> readQuery(line, rest);
      case '=' -> readAnswer(line, rest);
      case '!' -> readRefusal(line, rest);
      case '@' -> readDirective(line, rest);
      default -> readTimed(line, text);
    }
  }

  private void readQuery(int line, String sql) {
    if (sql.isEmpty()) {
      throw new CaseFailure(line, "? needs a query, such as: ? SELECT * FROM Latest");
    }
    justAbove = new Snapshot(line, sql, new ArrayList<>(), new ArrayList<>());
    hasSnapshot = true;
    endBacklog(OptionalLong.empty(), justAbove);
  }

  private void readAnswer(int line, String values) {
    if (justAbove == null || !justAbove.refusal().isEmpty()) {
      throw new CaseFailure(line, "a = line must follow a ? line, or another = line");
    }
    justAbove.answer().add(ValueList.read(line, values));
  }

  private void readRefusal(int line, String word) {
    if (word.isEmpty()) {
      throw new CaseFailure(line, "! needs a word that the refusal must contain");
    }
    if (justAbove != null && !justAbove.answer().isEmpty()) {
      throw new CaseFailure(line, "a query is either answered (=) or refused (!), not both");
    }
    (justAbove == null ? refusal : justAbove.refusal()).add(new Word(line, word));
  }

  private void readDirective(int line, String text) {
    Matcher silence = SILENT.matcher(text);
    if (silence.matches()) {
      silent.add(new Word(line, unquote(silence.group(1))));
    } else if (ONE_PARTITION.matcher(text).matches()) {
      onePartition = true;
    } else {
      throw new CaseFailure(line, "unknown directive; write @ partitions 1, or @ silent Stream");
    }
  }

  private void readTimed(int line, String text) {
    justAbove = null;
    Matcher clock = CLOCK.matcher(text);
    Matcher row = ROW.matcher(text);
    if (clock.matches()) {
      endBacklog(OptionalLong.of(time(line, clock.group(1))), null);
    } else if (row.matches()) {
      long time = time(line, row.group(1).strip());
      (row.group(2).equals(">") ? backlog : expected)
          .add(new RowLine(time, unquote(row.group(3)), ValueList.read(line, row.group(4))));
    } else {
      throw new CaseFailure(
          line,
          "cannot read this line; write T > Stream [values], T < Stream [values] or T . ,"
              + " or begin it with ?, =, !, @ or --");
    }
  }

  private void endBacklog(OptionalLong clock, @Nullable Snapshot snapshot) {
    steps.add(new Step(List.copyOf(backlog), clock, snapshot));
    backlog.clear();
  }

  private Script finish(int caseLine) {
    if (!backlog.isEmpty() || steps.isEmpty()) {
      endBacklog(OptionalLong.empty(), null);
    }
    boolean expectsResults = hasSnapshot || !expected.isEmpty() || !silent.isEmpty();
    if (refusal.isEmpty() && !expectsResults) {
      throw new CaseFailure(caseLine, "the case expects nothing; add a <, ?, ! or @ silent line");
    }
    if (!refusal.isEmpty() && expectsResults) {
      throw new CaseFailure(
          refusal.get(0).line(),
          "a refused program cannot have results too; if a query is meant, put ! right below it");
    }
    return new Script(steps, expected, silent, refusal, onePartition);
  }

  private static long time(int line, String text) {
    try {
      return SECONDS.parse(text);
    } catch (MalformedTextException e) {
      throw new CaseFailure(
          line, "'" + text + "' is not a time; write seconds since 1970, or ISO 8601");
    }
  }

  private static String unquote(String name) {
    return name.replace("`", "");
  }
}
