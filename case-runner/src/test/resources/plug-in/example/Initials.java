package example;

import dev.millrace.model.Type;
import dev.millrace.model.function.ScalarPlugIn;
import java.util.List;

public final class Initials implements ScalarPlugIn {
  public String name() {
    return "initials";
  }

  public List<Type> parameters() {
    return List.of(Type.STRING);
  }

  public Type returns() {
    return Type.STRING;
  }

  public Object apply(List<Object> arguments) {
    StringBuilder initials = new StringBuilder();
    for (String word : ((String) arguments.get(0)).split(" ")) {
      initials.appendCodePoint(word.codePointAt(0));
    }
    return initials.toString();
  }
}
