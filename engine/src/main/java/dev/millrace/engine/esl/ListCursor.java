package dev.millrace.engine.esl;

import dev.millrace.engine.relation.RowCursor;
import dev.millrace.model.Row;
import dev.millrace.state.bytes.ByteWriter;
import java.util.List;
import java.util.function.Supplier;

/** Walks rows that are made anew at each seek, whatever the key. */
final class ListCursor implements RowCursor {
  private final Frame frame;
  private final Supplier<List<Row>> make;
  private List<Row> rows = List.of();
  private int at;

  ListCursor(Frame frame, Supplier<List<Row>> make) {
    this.frame = frame;
    this.make = make;
  }

  @Override
  public void seek(ByteWriter key) {
    rows = make.get();
    at = -1;
  }

  @Override
  public boolean next() {
    frame.step();
    return ++at < rows.size();
  }

  @Override
  public Row row() {
    return rows.get(at);
  }

  @Override
  public long id() {
    return at;
  }
}
