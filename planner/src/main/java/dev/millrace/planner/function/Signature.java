package dev.millrace.planner.function;

import dev.millrace.model.Type;
import dev.millrace.model.expression.Builtin;
import dev.millrace.model.expression.Expression;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A function whose parameters and result each have one type. */
record Signature(Builtin function, Type returns, List<Parameter> parameters) {
  /**
   * One parameter.
   *
   * @param parser checks a constant that the function has to parse
   */
  record Parameter(String name, Type type, boolean required, @Nullable Consumer<String> parser) {
    static Parameter of(String name, Type type) {
      return new Parameter(name, type, true, null);
    }

    static Parameter parsed(String name, Consumer<String> parser) {
      return new Parameter(name, Type.STRING, true, parser);
    }

    Parameter optional() {
      return new Parameter(name, type, false, parser);
    }
  }

  Expression type(Arguments arguments) {
    StringBuilder usage = new StringBuilder();
    for (Parameter parameter : parameters) {
      String written = (usage.isEmpty() ? "" : ", ") + parameter.name();
      usage.append(parameter.required() ? written : " [" + written + "]");
    }
    int required = (int) parameters.stream().filter(Parameter::required).count();
    arguments.count(required, parameters.size(), usage.toString());
    List<Expression> typed = new ArrayList<>();
    for (int i = 0; i < arguments.size(); i++) {
      Consumer<String> parser = parameters.get(i).parser();
      typed.add(
          parser == null ? arguments.as(i, parameters.get(i).type()) : arguments.parsed(i, parser));
    }
    return new Expression.Call(function, typed, returns);
  }
}
