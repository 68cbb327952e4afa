package dev.millrace.engine.window;

import dev.millrace.engine.expression.KeyMaker;
import dev.millrace.engine.expression.Scope;
import dev.millrace.engine.expression.Trigger;
import dev.millrace.engine.operator.OperatorContext;
import dev.millrace.model.Row;
import dev.millrace.model.window.Capacity;
import dev.millrace.state.bytes.ByteWriter;
import dev.millrace.state.bytes.Bytes;
import java.util.List;

/** Makes keys that sort the rows of a ranked window best first, and NULL last. */
public final class Rank {
  private final KeyMaker[] parts;
  private final boolean largest;
  private final Scope scope;
  private final ByteWriter key = new ByteWriter();

  public Rank(Capacity.Ranked ranked, Trigger trigger, OperatorContext context) {
    parts =
        ranked.by().stream()
            .map(part -> context.compiler().key(List.of(part)))
            .toArray(KeyMaker[]::new);
    largest = ranked.largest();
    scope = new Scope(trigger, 1);
  }

  public byte[] of(Row row) {
    key.clear();
    scope.setSource(0, row);
    for (KeyMaker part : parts) {
      int start = key.size();
      boolean present = part.write(scope, key);
      // A NULL is written as the least of keys, so turning it over makes it the greatest.
      if (largest || !present) {
        Bytes.invert(key.array(), start, key.size());
      }
    }
    return key.toBytes();
  }
}
