package dev.millrace.engine.aggregate;

import dev.millrace.model.Row;
import dev.millrace.model.expression.AggregateCall;
import dev.millrace.state.bytes.ByteWriter;
import java.util.StringJoiner;

/** STRING_AGG, oldest row first. */
final class JoinedText implements Accumulator {
  private final int input;
  private final String separator;
  private final int longest;
  private final boolean onlyGrows;
  private final History history;

  /** The word that counts the characters of all values, each with a separator. */
  private final int length;

  private final ByteWriter record = new ByteWriter();

  JoinedText(Layout layout, Removal removal, Argument value, String separator, int longest) {
    this.input = value.column();
    this.separator = separator;
    this.longest = longest;
    onlyGrows = removal == Removal.NEVER;
    history = History.of(layout, removal, Place::age);
    length = layout.word();
  }

  @Override
  public void add(Accumulators group, Row inputs, Place place) {
    String text = inputs.getString(input);
    group.words[length] += (long) text.length() + separator.length();
    if (!onlyGrows || !isTooLong(group)) {
      record.clear();
      record.writeString(text);
      history.add(group, place, record);
    }
  }

  @Override
  public void remove(Accumulators group, Row inputs, Place place) {
    group.words[length] -= (long) inputs.getString(input).length() + separator.length();
    history.remove(group, place);
  }

  @Override
  public Reading reading(AggregateCall call, Failures failures) {
    return (group, results, column) -> {
      if (isTooLong(group)) {
        failures.report(
            "the result is longer than " + longest + " characters (the limit record-bytes)");
      } else if (history.size(group) > 0) {
        StringJoiner joined = new StringJoiner(separator);
        history.forEach(group, found -> joined.add(found.readString()));
        results.setObject(column, joined.toString());
      }
    };
  }

  private boolean isTooLong(Accumulators group) {
    return group.words[length] - separator.length() > longest;
  }
}
