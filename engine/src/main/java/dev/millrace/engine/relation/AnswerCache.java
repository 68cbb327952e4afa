package dev.millrace.engine.relation;

import dev.millrace.model.Row;
import dev.millrace.model.query.DatabaseQuery;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The answers of one source in one task, by their parameters. The least recently used go first. */
final class AnswerCache {
  /** Whatever MAXIMUM SIZE says, so that large answers cannot fill the heap. */
  private static final long MOST_BYTES = 32 << 20;

  private record Key(Row values) {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Key key && values.sameValues(key.values);
    }

    @Override
    public int hashCode() {
      int hash = 0;
      for (int i = 0; i < values.width(); i++) {
        Object value = values.getObject(i);
        hash =
            31 * hash
                + (value instanceof String text
                    ? text.hashCode()
                    : value instanceof byte[] blob
                        ? Arrays.hashCode(blob)
                        : Long.hashCode(values.getLong(i)));
      }
      return hash;
    }
  }

  private record Answer(List<Row> rows, long askedAt, long askedAtNanos, long bytes) {}

  private final DatabaseQuery.Cache bounds;
  private final Map<Key, Answer> answers = new LinkedHashMap<>(16, 0.75f, true);
  private long bytes;

  AnswerCache(DatabaseQuery.Cache bounds) {
    this.bounds = bounds;
  }

  /** An answer that is younger than MAXIMUM AGE by the project's clock and in real time. */
  @Nullable List<Row> get(Row parameters, long now) {
    Answer answer = answers.get(new Key(parameters));
    if (answer == null) {
      return null;
    }
    boolean fresh =
        bounds.maximumAge() == Long.MAX_VALUE
            || Math.max(now - answer.askedAt(), (System.nanoTime() - answer.askedAtNanos()) / 1000)
                < bounds.maximumAge();
    return fresh ? answer.rows() : null;
  }

  void put(Row parameters, List<Row> rows, long now) {
    long size = 128 + parameters.heapBytes() + rows.stream().mapToLong(Row::heapBytes).sum();
    forget(answers.put(new Key(parameters), new Answer(rows, now, System.nanoTime(), size)));
    bytes += size;
    Iterator<Answer> eldest = answers.values().iterator();
    while (answers.size() > bounds.maximumSize() || bytes > MOST_BYTES) {
      forget(eldest.next());
      eldest.remove();
    }
  }

  /** Drops the answers whose parameters agree with the pattern wherever that is not NULL. */
  void clear(Row pattern) {
    if (IntStream.range(0, pattern.width()).noneMatch(pattern::isNull)) {
      forget(answers.remove(new Key(pattern)));
      return;
    }
    Iterator<Map.Entry<Key, Answer>> entries = answers.entrySet().iterator();
    while (entries.hasNext()) {
      Map.Entry<Key, Answer> entry = entries.next();
      if (matches(pattern, entry.getKey().values())) {
        forget(entry.getValue());
        entries.remove();
      }
    }
  }

  private static boolean matches(Row pattern, Row values) {
    for (int i = 0; i < pattern.width(); i++) {
      if (!pattern.isNull(i)
          && (pattern.getLong(i) != values.getLong(i)
              || !Objects.deepEquals(pattern.getObject(i), values.getObject(i)))) {
        return false;
      }
    }
    return true;
  }

  private void forget(@Nullable Answer answer) {
    bytes -= answer == null ? 0 : answer.bytes();
  }
}
