package dev.millrace.model;

import static dev.millrace.model.Type.BLOB;
import static dev.millrace.model.Type.STRING;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The output stream on which every project reports what it could not use. */
public final class ErrorStream {
  public static final String NAME = "ERRORS";

  public static final Schema SCHEMA =
      Schema.of(
          new Column("source", STRING),
          new Column("position", STRING),
          new Column("reason", STRING),
          new Column("detail", STRING),
          new Column("payload", BLOB));

  /** The {@code reason} column. */
  public enum Reason {
    UNREADABLE,
    LATE,
    AHEAD,
    EXPRESSION,
    LIMIT;

    /** As it is written in the column. */
    public String word() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  private ErrorStream() {}

  /** The {@code position} of an input record. */
  public static String position(int partition, long offset) {
    return partition + ":" + offset;
  }

  public static Row row(
      long time,
      String source,
      String position,
      Reason reason,
      String detail,
      byte @Nullable [] payload) {
    Row row = new Row(SCHEMA.size());
    row.setTime(time);
    row.setObject(0, source);
    row.setObject(1, position);
    row.setObject(2, reason.word());
    row.setObject(3, detail);
    row.setObject(4, payload);
    return row;
  }

  /** A row of this stream without its payload, and with a word on why. */
  public static Row withoutPayload(Row row, String why) {
    Row bare = new Row(SCHEMA.size());
    for (int column = 0; column < 3; column++) {
      bare.copy(column, row, column);
    }
    bare.setObject(3, "%.1000s (payload left out: %s)".formatted(row.getString(3), why));
    return bare;
  }
}
