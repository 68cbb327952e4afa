package dev.millrace.connectors.json;

import static dev.millrace.connectors.json.JsonCursor.UNUSUAL;
import static dev.millrace.connectors.json.JsonCursor.at;
import static dev.millrace.connectors.json.JsonCursor.isDigit;

import dev.millrace.model.Micros;
import dev.millrace.model.Row;
import java.time.LocalDate;
import java.time.Month;
import java.time.Year;

/**
 * Reads times spelled like {@code 2015-09-12T00:47:00.496Z}. Neighbouring records mostly share
 * their minute, so its sixteen bytes are compared rather than parsed.
 */
final class IsoTimeReader {
  private static final String MINUTE_SHAPE = "0000-00-00T00:00";
  private static final int FRACTION_DIGITS = 6;

  private boolean hasMinute;
  private long firstWord;
  private long secondWord;
  private long minuteMicros;

  /** Reads from inside a string to after its closing quote, or gives {@code UNUSUAL}. */
  int read(byte[] json, int start, Row row, int column) {
    long first = JsonCursor.word(json, start);
    long second = JsonCursor.word(json, start + Long.BYTES);
    if (!hasMinute || first != firstWord || second != secondWord) {
      hasMinute = readMinute(json, start);
      firstWord = first;
      secondWord = second;
    }
    int i = start + MINUTE_SHAPE.length();
    if (!hasMinute
        || at(json, i) != ':'
        || !isDigit(at(json, i + 1))
        || !isDigit(at(json, i + 2))
        || json[i + 1] > '5') {
      return UNUSUAL;
    }
    long micros = twoDigits(json, i + 1);
    i += 3;
    int digits = 0;
    if (at(json, i) == '.' && isDigit(at(json, i + 1))) {
      for (i++; digits < FRACTION_DIGITS && isDigit(at(json, i)); i++, digits++) {
        micros = micros * 10 + (json[i] - '0');
      }
    }
    if (at(json, i) != 'Z' || at(json, i + 1) != '"') {
      return UNUSUAL;
    }
    row.setLong(column, minuteMicros + micros * PowersOfTen.asLong(FRACTION_DIGITS - digits));
    return i + 2;
  }

  private boolean readMinute(byte[] json, int start) {
    for (int i = 0; i < MINUTE_SHAPE.length(); i++) {
      char shape = MINUTE_SHAPE.charAt(i);
      int found = at(json, start + i);
      if (shape == '0' ? !isDigit(found) : found != shape) {
        return false;
      }
    }
    int year = twoDigits(json, start) * 100 + twoDigits(json, start + 2);
    int month = twoDigits(json, start + 5);
    int day = twoDigits(json, start + 8);
    int hour = twoDigits(json, start + 11);
    int minute = twoDigits(json, start + 14);
    if (month < 1 || month > 12 || hour > 23 || minute > 59) {
      return false;
    }
    if (day < 1 || day > Month.of(month).length(Year.isLeap(year))) {
      return false;
    }
    long minutes = (LocalDate.of(year, month, day).toEpochDay() * 24 + hour) * 60 + minute;
    minuteMicros = minutes * 60 * Micros.PER_SECOND;
    return true;
  }

  private static int twoDigits(byte[] json, int index) {
    return (json[index] - '0') * 10 + (json[index + 1] - '0');
  }
}
