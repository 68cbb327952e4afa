package dev.millrace.model.esl;

import dev.millrace.model.Schema;
import java.util.List;

/** A TABLE of a routine. */
public record LocalTable(String name, Schema schema, List<Index> indexes) {
  /**
   * An index on some columns.
   *
   * @param ordered BTREE, which also serves its leading columns and a range of the next one
   */
  public record Index(List<Integer> columns, boolean ordered) {}
}
