package example;

import dev.millrace.model.Type;
import dev.millrace.model.function.AggregatePlugIn;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** The values in order, without immediate repeats. It cannot remove a row. */
public final class Changes implements AggregatePlugIn {
  public String name() {
    return "changes";
  }

  public List<Type> parameters() {
    return List.of(Type.STRING);
  }

  public Type returns() {
    return Type.STRING;
  }

  public Accumulator create() {
    return restore(new byte[0]);
  }

  public Accumulator restore(byte[] saved) {
    return new Accumulator() {
      private String seen = new String(saved, StandardCharsets.UTF_8);

      public void add(List<Object> arguments) {
        String value = (String) arguments.get(0);
        seen = seen.endsWith(value) ? seen : seen + value;
      }

      public Object result() {
        return seen;
      }

      public byte[] save() {
        return seen.getBytes(StandardCharsets.UTF_8);
      }
    };
  }
}
