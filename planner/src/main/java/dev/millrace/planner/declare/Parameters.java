package dev.millrace.planner.declare;

import dev.millrace.model.Type;
import dev.millrace.model.diagnostic.Span;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.text.MalformedTextException;
import dev.millrace.model.text.Values;
import dev.millrace.parser.ast.Name;
import dev.millrace.parser.ast.Statement;
import dev.millrace.parser.ast.Term;
import dev.millrace.planner.bind.Binder;
import dev.millrace.planner.bind.Declared;
import dev.millrace.planner.bind.Dependencies;
import dev.millrace.planner.bind.Globals;
import dev.millrace.planner.bind.Problems;
import dev.millrace.planner.bind.Syntax;
import dev.millrace.planner.bind.Types;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Gives each parameter the value that was passed for it, or else its default. */
final class Parameters {
  private Parameters() {}

  /** The span is where a value for a parameter that is not declared is reported. */
  static void define(
      List<Statement.CreateParameter> declarations,
      Map<String, String> passed,
      Span start,
      Globals globals) {
    Problems problems = globals.problems();
    Declared<Expression> parameters = globals.parameters();
    Map<String, Statement.CreateParameter> byKey = new LinkedHashMap<>();
    for (Statement.CreateParameter declaration : declarations) {
      if (parameters.reserve(declaration.name().text())) {
        byKey.put(declaration.name().key(), declaration);
      } else {
        problems.reportDuplicate("a parameter", declaration.name());
      }
    }
    Map<String, String> values = new HashMap<>();
    new TreeMap<>(passed)
        .forEach(
            (name, value) -> {
              values.put(Name.key(name), value);
              if (!parameters.has(name)) {
                problems.report(
                    "unknown-parameter",
                    start,
                    "a value was given for " + name + ", but the program has no such parameter",
                    Problems.suggest(
                        name,
                        parameters.names(),
                        "declare it with CREATE PARAMETER type "
                            + name
                            + ", or leave the value out"));
              }
            });
    List<Statement.CreateParameter> ordered =
        Dependencies.order(
            byKey.values(),
            declaration ->
                declaration.value() == null
                    ? List.of()
                    : Syntax.find(declaration.value(), Term.Parameter.class).stream()
                        .map(used -> byKey.get(used.name().key()))
                        .filter(Objects::nonNull)
                        .toList(),
            loop ->
                problems.report(
                    "loop",
                    loop.get(0).name().span(),
                    "a parameter is defined by itself: "
                        + Dependencies.describe(
                            loop.stream().map(each -> each.name().text()).toList()),
                    "give one of them a literal"));
    for (Statement.CreateParameter declaration : ordered) {
      problems.attempt(
          () ->
              parameters.define(
                  declaration.name().text(),
                  value(declaration, values.get(declaration.name().key()), globals)));
    }
  }

  private static Expression value(
      Statement.CreateParameter declaration, @Nullable String passed, Globals globals) {
    Problems problems = globals.problems();
    Name name = declaration.name();
    Type type = Types.of(declaration.type(), problems);
    Expression fallback =
        declaration.value() == null
            ? null
            : new Binder(globals, "the value of a parameter")
                .assigned(declaration.value(), type, "parameter " + name);
    if (passed != null) {
      try {
        return Expression.Constant.ofBoxed(type, Values.parse(passed, type));
      } catch (MalformedTextException malformed) {
        throw problems.reject(
            "bad-value",
            name.span(),
            "parameter " + name + ": " + malformed.problem(),
            malformed.help());
      }
    }
    if (fallback == null) {
      throw problems.reject(
          "missing-parameter",
          name.span(),
          "parameter " + name + " has no value",
          "pass --param " + name + "=value, or give it a default with = value");
    }
    return fallback;
  }
}
