package dev.millrace.engine.task;

import dev.millrace.engine.order.TaskRecords;

/**
 * An offset at which an input partition is to go on, whatever offset its host has committed: where
 * a new input begins, or the record at which ON ERROR STOP has stopped it.
 */
public final class Bookmark {
  public static final long NONE = -1;

  private final TaskRecords records;
  private long offset = NONE;
  private long saved;

  Bookmark(TaskRecords records) {
    this.records = records;
    records.read(TaskRecords.Kind.BOOKMARK, "", in -> offset = in.readSigned());
    saved = offset;
  }

  public long offset() {
    return offset;
  }

  /** It holds until the next batch of records begins. */
  public void set(long next) {
    offset = next;
  }

  void save() {
    if (offset != saved) {
      saved = offset;
      records.write(TaskRecords.Kind.BOOKMARK, "", out -> out.writeSigned(offset));
    }
  }
}
