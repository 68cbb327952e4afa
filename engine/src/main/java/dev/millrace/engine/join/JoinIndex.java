package dev.millrace.engine.join;

import dev.millrace.engine.expression.KeyMaker;
import dev.millrace.engine.expression.Scope;
import dev.millrace.engine.relation.JoinedRow;
import dev.millrace.engine.relation.RowCursor;
import dev.millrace.model.Row;
import dev.millrace.state.RecentKeys;
import dev.millrace.state.Table;
import dev.millrace.state.bytes.ByteWriter;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a window by one key. A row with a NULL in its key equals nothing, and is left out.
 */
final class JoinIndex {
  private final KeyMaker keyMaker;
  private final Scope scope;
  private final Bucket.Format format;
  private final Table<Bucket> buckets;
  private final Bucket none;
  private final ByteWriter key = new ByteWriter();
  private long hidden = JoinedRow.PADDING;

  JoinIndex(String name, KeyMaker keyMaker, Scope scope, Bucket.Format format) {
    this.keyMaker = keyMaker;
    this.scope = scope;
    this.format = format;
    buckets = format.state().table(name, format.codec());
    none = new Bucket(format);
  }

  void add(long id, Row row) {
    if (hasKey(row)) {
      Bucket bucket = buckets.edit(key);
      if (bucket == null) {
        bucket = new Bucket(format);
        bucket.add(id, row);
        buckets.put(key, bucket);
      } else {
        bucket.add(id, row);
      }
    }
  }

  void remove(long id, Row row) {
    if (hasKey(row)) {
      Objects.requireNonNull(buckets.edit(key)).remove(id);
    }
  }

  /** Makes the cursors pass over one row; over none, if given the id of padding. */
  void hide(long id) {
    hidden = id;
  }

  RowCursor cursor() {
    return new Cursor();
  }

  private boolean hasKey(Row row) {
    scope.setSource(0, row);
    key.clear();
    return keyMaker.write(scope, key);
  }

  private final class Cursor implements RowCursor {
    private final Bucket.Walk walk = new Bucket.Walk(none);
    private final RecentKeys<Bucket> recent = buckets.recentKeys();
    private long id;

    @Override
    public void seek(ByteWriter sought) {
      seek(sought, null, RecentKeys.NO_COLUMN);
    }

    @Override
    public void seek(ByteWriter sought, @Nullable Row row, int column) {
      Bucket bucket = recent.get(row, column, sought);
      walk.start(bucket == null ? none : bucket);
    }

    @Override
    public boolean seekRecent(@Nullable Row row, int column) {
      Bucket bucket = recent.get(row, column);
      if (bucket != null) {
        walk.start(bucket);
      }
      return bucket != null;
    }

    @Override
    public boolean next() {
      while (walk.next()) {
        id = walk.id();
        if (id != hidden) {
          return true;
        }
      }
      return false;
    }

    @Override
    public Row row() {
      return walk.row();
    }

    @Override
    public long id() {
      return id;
    }
  }
}
