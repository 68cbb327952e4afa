package dev.millrace.model.expression;

import dev.millrace.model.Type;
import java.util.List;

/**
 * A CREATE FUNCTION. Its expressions read {@link Expression.Area#LOCAL} slots.
 *
 * @param locals the types of the parameters, then of the variables, which start as NULL
 */
public record UserFunction(
    String name, int parameters, List<Type> locals, Type returns, List<Instruction> body) {
  public UserFunction {
    locals = List.copyOf(locals);
    body = List.copyOf(body);
  }
}
