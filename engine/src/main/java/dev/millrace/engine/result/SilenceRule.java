package dev.millrace.engine.result;

import dev.millrace.engine.operator.OperatorContext;
import dev.millrace.model.Row;
import dev.millrace.state.Codecs;
import dev.millrace.state.StateOwner;
import dev.millrace.state.Table;
import dev.millrace.state.bytes.Bytes;
import org.jspecify.annotations.Nullable;

/**
 * {@code FIRST WITHIN interval}. A group is silent for as long as it is in the table: the timer
 * that takes it out fires before the statement sees anything else of that instant.
 */
final class SilenceRule implements OutputRule {
  private final Table<byte[]> silent;
  private final DueQueue endings;

  SilenceRule(long interval, OperatorContext context, StateOwner state) {
    Table<byte[]> groups = state.table("silent", Codecs.BYTES);
    silent = groups;
    endings =
        new DueQueue(
            interval, state.deque("endings"), context, record -> groups.remove(record.readBytes()));
    endings.markUnhurried();
  }

  @Override
  public @Nullable Row pass(Result result, byte[] order) {
    if (silent.get(result.group()) != null) {
      return null;
    }
    silent.put(result.group(), Bytes.EMPTY);
    endings.add(result.row().time(), out -> out.writeBytes(result.group()));
    return result.row();
  }
}
