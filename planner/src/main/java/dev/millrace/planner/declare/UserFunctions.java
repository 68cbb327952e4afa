package dev.millrace.planner.declare;

import dev.millrace.model.Type;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.expression.UserFunction;
import dev.millrace.parser.ast.Statement;
import dev.millrace.planner.bind.Globals;
import dev.millrace.planner.bind.Problems;
import dev.millrace.planner.bind.Types;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The CREATE FUNCTIONs of a project. They may call each other, and hide built-in functions. */
final class UserFunctions {
  private final Globals globals;
  private final Problems problems;
  private final List<Statement.CreateFunction> declarations = new ArrayList<>();

  /** Declares the signatures. */
  UserFunctions(Globals globals, List<Statement.CreateFunction> written) {
    this.globals = globals;
    this.problems = globals.problems();
    for (Statement.CreateFunction function : written) {
      problems.attempt(
          () -> {
            String name = function.name().text();
            if (!globals.functions().reserve(name)) {
              throw problems.duplicate("a function", function.name());
            }
            List<Type> parameters =
                problems.each(
                    function.parameters(), parameter -> Types.of(parameter.type(), problems));
            globals
                .functions()
                .define(
                    name,
                    new Globals.Signature(
                        name, parameters, Types.of(function.returns(), problems)));
            declarations.add(function);
          });
    }
  }

  /** Analyses the bodies, and notes which of the functions vary from call to call. */
  List<UserFunction> analyse() {
    List<UserFunction> functions = new ArrayList<>();
    Map<String, List<String>> callers = new HashMap<>();
    Deque<String> varying = new ArrayDeque<>();
    for (Statement.CreateFunction declaration : declarations) {
      String name = declaration.name().text();
      FunctionBody body = new FunctionBody(globals, globals.functions().get(name));
      problems.attempt(() -> functions.add(body.analyse(declaration)));
      for (Expression call : body.calls()) {
        if (call instanceof Expression.UserCall user) {
          callers.computeIfAbsent(user.name(), callee -> new ArrayList<>()).add(name);
        } else if (globals.varies(call)) {
          varying.add(name);
        }
      }
    }
    while (!varying.isEmpty()) {
      String name = varying.remove();
      globals.markVarying(name);
      varying.addAll(Objects.requireNonNullElse(callers.remove(name), List.of()));
    }
    return functions;
  }
}
