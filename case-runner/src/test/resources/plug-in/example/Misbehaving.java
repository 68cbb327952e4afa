package example;

import dev.millrace.model.Type;
import dev.millrace.model.function.ScalarPlugIn;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** Adds an interval to a timestamp if its first argument is 0, and otherwise goes wrong. */
public final class Misbehaving implements ScalarPlugIn {
  public String name() {
    return "misbehave";
  }

  public List<Type> parameters() {
    return List.of(Type.INTEGER, Type.TIMESTAMP, Type.INTERVAL);
  }

  public Type returns() {
    return Type.TIMESTAMP;
  }

  public Object apply(List<Object> arguments) {
    return switch ((Integer) arguments.get(0)) {
      case 0 -> ((Instant) arguments.get(1)).plus((Duration) arguments.get(2));
      case 1 -> "not a time";
      case 2 -> Instant.MAX;
      case 3 -> throw new NoClassDefFoundError("a library");
      default -> apply(arguments);
    };
  }
}
