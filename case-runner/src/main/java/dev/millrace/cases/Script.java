package dev.millrace.cases;

import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * What follows a case's {@code ---} line.
 *
 * @param expected the {@code <} lines
 * @param silent the streams of {@code @ silent} lines
 * @param refusal the words of the {@code !} lines about the program
 */
record Script(
    List<Step> steps,
    List<RowLine> expected,
    List<Word> silent,
    List<Word> refusal,
    boolean onePartition) {

  /** A backlog of {@code >} lines, and the {@code .} or {@code ?} that ends it, if one does. */
  record Step(List<RowLine> rows, OptionalLong clock, @Nullable Snapshot snapshot) {}

  /** A {@code >} or {@code <} line. */
  record RowLine(long time, String stream, ValueList values) {
    int line() {
      return values.line();
    }
  }

  /** A {@code ?} line, with its {@code =} or {@code !} lines. */
  record Snapshot(int line, String sql, List<ValueList> answer, List<Word> refusal) {}

  /** A name or a phrase, and the line that it is on. */
  record Word(int line, String text) {}
}
