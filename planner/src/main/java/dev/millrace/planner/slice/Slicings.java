package dev.millrace.planner.slice;

import dev.millrace.model.window.Schedule;
import dev.millrace.model.window.Slicing;
import dev.millrace.parser.ast.Select;
import dev.millrace.planner.bind.Constants;
import dev.millrace.planner.bind.Globals;

/** Binds the sizes of a WINDOW clause. */
public final class Slicings {
  /** Each slice that holds a row publishes it, so this bounds what one row can cause. */
  private static final long MOST_SLICES_OF_A_ROW = 1_000_000;

  private Slicings() {}

  public static Slicing of(Select.Slice clause, int sources, Globals globals) {
    Select.Extent size = clause.size();
    Select.Extent slide = clause.slide() == null ? size : clause.slide();
    if (size.rows() != slide.rows()) {
      throw globals
          .problems()
          .reject(
              "bad-value",
              slide.amount().span(),
              "a size and its slide are both intervals, or both counts of rows",
              "write SLIDING (10 MINUTES, 1 MINUTE) or SLIDING (100 ROWS, 10 ROWS)");
    }
    if (clause.kind() != Select.Slice.Kind.SESSION && !size.rows()) {
      return byTime(clause, slide, globals);
    }
    String kind = size.rows() ? "slices of rows" : "sessions";
    if (sources > 1) {
      throw globals
          .problems()
          .reject(
              "slice-of-one-source",
              clause.span(),
              kind + " take one source, so there can be no join in them",
              "join within time slices, such as WINDOW TUMBLING (1 MINUTE), or join in a subquery");
    }
    if (clause.offset() != null) {
      throw globals
          .problems()
          .reject(
              "bad-value",
              clause.offset().span(),
              kind + " start with a row, so they have no offset",
              "leave it out");
    }
    if (!size.rows()) {
      return new Slicing.BySession(
          new Constants(globals, "the gap of a session").span(size.amount()));
    }
    return new Slicing.ByRows(
        new Constants(globals, "the size of a slice").count(size.amount(), 1, Integer.MAX_VALUE),
        new Constants(globals, "the slide of a slice").count(slide.amount(), 1, Integer.MAX_VALUE));
  }

  private static Slicing byTime(Select.Slice clause, Select.Extent slide, Globals globals) {
    long size = new Constants(globals, "the size of a slice").span(clause.size().amount());
    String place = clause.slide() == null ? "the size of a slice" : "the slide of a slice";
    Schedule.Every starts = new Constants(globals, place).every(slide.amount(), clause.offset());
    if ((size - 1) / starts.period() >= MOST_SLICES_OF_A_ROW) {
      throw globals
          .problems()
          .reject(
              "bad-value",
              slide.amount().span(),
              "with this slide, every row would be in more than a million slices",
              "lengthen the slide, or use KEEP with the size to get a result at each change");
    }
    return new Slicing.ByTime(size, starts.period(), starts.offset());
  }
}
