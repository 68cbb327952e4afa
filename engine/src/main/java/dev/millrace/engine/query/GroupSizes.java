package dev.millrace.engine.query;

import dev.millrace.engine.expression.Scope;
import dev.millrace.engine.operator.OperatorContext;
import dev.millrace.engine.result.Publisher;
import dev.millrace.engine.window.HeldRow;
import dev.millrace.model.Row;
import dev.millrace.model.plan.Operator;
import dev.millrace.state.Codec;
import dev.millrace.state.Codecs;
import dev.millrace.state.PagedMap;
import dev.millrace.state.Single;
import dev.millrace.state.bytes.ByteReader;
import dev.millrace.state.bytes.ByteWriter;
import dev.millrace.state.bytes.RowCodec;
import java.util.List;

/** Counts the rows that each group of a query without aggregates holds, for OUTPUT ALL. */
final class GroupSizes {
  private final Publisher publisher;
  private final Scope scope;
  private final Codec<Row> codec;
  private final Single<PagedMap> sizes;

  /** The groups that were empty at some point of the current step, each with one of its rows. */
  private final Single<PagedMap> emptied;

  private final ByteWriter buffer = new ByteWriter();

  GroupSizes(
      Operator.Select plan, List<Integer> columns, Publisher publisher, OperatorContext context) {
    this.publisher = publisher;
    scope = context.newScope(1);
    codec = Codecs.row(new RowCodec(context.schema(plan.source().channel()).types(), columns));
    sizes = context.state().map("s");
    emptied = context.state().map("e");
  }

  /** The row's note is its group's key. */
  void change(HeldRow row, int change) {
    byte[] key = row.noteBytes();
    if (sizes.edit().add(key, change) == 0) {
      buffer.clear();
      codec.write(row.row(), buffer);
      emptied.edit().put(key, buffer.toBytes());
    }
  }

  /** Ends up to so many of the groups that the step has left empty, and says if that was all. */
  boolean endEmptied(int most) {
    for (int count = 0; count < most && !emptied.get().isEmpty(); count++) {
      PagedMap.Item group = emptied.get().first();
      emptied.edit().remove(group.key());
      if (sizes.get().count(group.key()) == 0) {
        scope.setSource(0, codec.read(new ByteReader(group.value())));
        publisher.endGroup(scope);
      }
    }
    return emptied.get().isEmpty();
  }
}
