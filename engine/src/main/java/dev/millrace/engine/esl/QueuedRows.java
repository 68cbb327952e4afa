package dev.millrace.engine.esl;

import dev.millrace.model.Row;
import dev.millrace.state.PagedDeque;
import dev.millrace.state.bytes.ByteReader;
import dev.millrace.state.bytes.ByteWriter;
import org.jspecify.annotations.Nullable;

/**
 * An {@code inwindow} that no statement changes: a queue, whose rows cost the same at any length.
 */
final class QueuedRows extends LocalRows {
  private final PagedDeque records;

  QueuedRows(TableShape shape, PagedDeque records) {
    super(shape);
    this.records = records;
  }

  @Override
  long size() {
    return records.size();
  }

  @Override
  long idAt(long place) {
    return records.get(place).readCount();
  }

  @Override
  Row rowAt(long place) {
    return shape.codec.read(valuesAt(place));
  }

  @Override
  void copyOldest(Row target) {
    if (records.isEmpty()) {
      super.copyOldest(target);
    } else {
      shape.codec.read(valuesAt(0), target);
    }
  }

  private ByteReader valuesAt(long place) {
    ByteReader record = records.get(place);
    record.readCount();
    return record;
  }

  @Override
  void append(long id, Row row) {
    ByteWriter record = shape.buffer();
    record.writeCount(id);
    shape.codec.write(row, record);
    records.addLast(record);
  }

  @Override
  void drop(long id) {
    if (idAt(0) == id) {
      records.removeFirst();
    } else {
      records.removeLast();
    }
  }

  @Override
  long newId() {
    throw new IllegalStateException("no statement inserts into a queue");
  }

  @Override
  void replace(long id, @Nullable Row before, @Nullable Row after) {
    throw new IllegalStateException("no statement changes a queue");
  }

  @Override
  void clear() {
    records.clear();
  }

  @Override
  void write(ByteWriter out) {
    records.write(out);
  }

  @Override
  long heapBytes() {
    return 24 + records.heapBytes();
  }
}
