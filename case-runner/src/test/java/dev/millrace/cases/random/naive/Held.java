package dev.millrace.cases.random.naive;

import dev.millrace.model.Row;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A row that has arrived at a source. It is equal only to itself. */
final class Held {
  final Row row;
  final long age;

  /** The arrivals that its PREV lookups read, by the index of the lookup. */
  final Map<Integer, Row> previous = new HashMap<>();

  Key per = new Key(List.of());

  /** Its bucket, or what it is ranked by. */
  Key by = new Key(List.of());

  /** The age of the row that created its bucket. */
  long bucketAge;

  long due = Long.MAX_VALUE;

  Held(Row row, long age) {
    this.row = row;
    this.age = age;
  }
}
