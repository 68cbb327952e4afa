package dev.millrace.engine.query;

import dev.millrace.engine.expression.Scope;
import dev.millrace.engine.window.RunningWindow;
import dev.millrace.state.KeyWalk;
import dev.millrace.state.bytes.ByteWriter;
import dev.millrace.state.bytes.Bytes;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The groups of one {@link Period}. They are stored under its end, so that listing them never
 * crawls over the tombstones of earlier periods.
 */
final class PeriodGroups {
  private final Groups groups;
  private byte[] prefix = Bytes.EMPTY;
  private @Nullable KeyWalk walk;

  PeriodGroups(Groups groups) {
    this.groups = groups;
  }

  void moveTo(long end) {
    ByteWriter bytes = new ByteWriter(Long.BYTES);
    bytes.writeSortableLong(end);
    prefix = bytes.array();
  }

  Group edit(Scope scope) {
    return groups.edit(prefix, scope);
  }

  /**
   * Hands over and removes a piece of the groups in the order of their keys, and says whether that
   * was all. What has been removed is the only record of progress that a rebuild needs.
   */
  boolean drain(Consumer<Group> action) {
    KeyWalk keys = walk == null ? groups.table().walk(prefix, prefix) : walk;
    walk = keys;
    for (int count = 0; count < RunningWindow.PIECE; count++) {
      byte[] key = keys.next();
      if (key == null) {
        walk = null;
        return true;
      }
      Group group = Objects.requireNonNull(groups.table().remove(key));
      if (group.key.length == 0) {
        group.key = Arrays.copyOfRange(key, prefix.length, key.length);
      }
      action.accept(group);
      groups.aggregation.clear(group.totals);
    }
    return false;
  }
}
