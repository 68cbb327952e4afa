package dev.millrace.cli.local;

import dev.millrace.cli.common.InputFile;
import dev.millrace.connectors.field.RecordLayout;
import dev.millrace.connectors.file.FileRecord;
import dev.millrace.engine.local.LocalRun;
import dev.millrace.model.Micros;
import dev.millrace.model.Row;
import dev.millrace.model.plan.Input;
import dev.millrace.model.plan.Plan;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The files of one input stream, read one after the other and one row ahead. A record's offset is
 * its line number, counted on from file to file.
 */
final class Feed {
  private final int index;
  private final Input input;
  private final List<InputFile> files;
  private final RecordLayout layout;

  /** The files that have been started, by the offset before their first line. */
  private final TreeMap<Long, String> starts = new TreeMap<>();

  /** By the same keys, the offset from which a file's offsets have run ahead of its lines. */
  private final Map<Long, Long> firstShared = new TreeMap<>();

  private int current;
  private long base;
  private long offset;
  private long rows;
  private @Nullable Row head;
  private byte @Nullable [] payload;

  Feed(Plan plan, int index, List<InputFile> files) {
    this.index = index;
    this.files = files;
    input = plan.program().inputs().get(index);
    layout =
        RecordLayout.of(input, Objects.requireNonNull(plan.stages().get(index).feed()).columns());
    if (!files.isEmpty()) {
      starts.put(0L, files.get(0).name());
    }
  }

  /** Offers all rows to a run: REFERENCE streams first, and then the others merged by time. */
  static void merge(List<Feed> feeds, LocalRun run) {
    feeds.forEach(feed -> feed.advance(run));
    while (true) {
      Feed earliest = null;
      for (Feed feed : feeds) {
        if (feed.head != null && (earliest == null || feed.turn() < earliest.turn())) {
          earliest = feed;
        }
      }
      if (earliest == null) {
        return;
      }
      run.seek(earliest.index, 0, earliest.offset);
      run.offer(earliest.index, 0, Objects.requireNonNull(earliest.head), earliest.payload);
      earliest.advance(run);
    }
  }

  Input input() {
    return input;
  }

  /** How many lines have been read as rows. */
  long rows() {
    return rows;
  }

  /** Whether it was given files, and not one line was in them. */
  boolean wasEmpty() {
    return !files.isEmpty() && offset == 0;
  }

  /** Whether it had lines, and none was readable. */
  boolean nothingReadable() {
    return rows == 0 && offset > 0;
  }

  /** The file and line of the record at an offset. */
  String place(long recordOffset) {
    Map.Entry<Long, String> file = starts.lowerEntry(recordOffset);
    if (file == null) {
      return input.name();
    }
    boolean counted = recordOffset >= firstShared.getOrDefault(file.getKey(), Long.MAX_VALUE);
    return file.getValue() + (counted ? ", record " : ":") + (recordOffset - file.getKey());
  }

  private long turn() {
    return head == null || input.timing().stamp() == Input.Stamp.NONE
        ? Long.MIN_VALUE
        : head.time();
  }

  private void advance(LocalRun run) {
    head = null;
    while (head == null) {
      FileRecord record = nextRecord();
      if (record == null) {
        run.finish(index);
        return;
      }
      // Several records may share a line, as those of an array do, but no two an offset.
      offset = Math.max(base + record.line(), offset + 1);
      if (offset != base + record.line()) {
        firstShared.putIfAbsent(base, offset);
      }
      payload = record.bytes();
      head = record.row();
      if (head == null) {
        run.seek(index, 0, offset);
        run.reject(index, 0, String.valueOf(record.problem()), payload);
      }
    }
    if (input.timing().stamp() == Input.Stamp.RECORD) {
      head.setTime(rows * Micros.PER_MILLI);
    }
    rows++;
  }

  private @Nullable FileRecord nextRecord() {
    while (current < files.size()) {
      FileRecord record = files.get(current).next(layout);
      if (record != null) {
        return record;
      }
      base = offset;
      if (++current < files.size()) {
        starts.put(base, files.get(current).name());
      }
    }
    return null;
  }
}
