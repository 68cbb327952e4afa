package dev.millrace.api.query;

import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The text of an expression.
 *
 * @param text given what to put in front of each column that names no source
 * @param sources the sources that its columns name, in lower case
 */
record Formula(Level level, UnaryOperator<String> text, Set<String> sources) {
  /** CCL's precedence, from the lowest. */
  enum Level {
    OR,
    AND,
    NOT,
    TEST,
    SUM,
    PRODUCT,
    COLUMN,
    PRIMARY
  }

  static Formula column(String name) {
    String spelled = Ccl.name(name);
    return new Formula(Level.COLUMN, prefix -> prefix + spelled, Set.of());
  }

  static Formula column(String source, String name) {
    String spelled = Ccl.name(source) + "." + Ccl.name(name);
    return new Formula(Level.COLUMN, prefix -> spelled, Set.of(source.toLowerCase(Locale.ROOT)));
  }

  /** The formula of an expression, or else of a constant. */
  static Formula of(@Nullable Object operand) {
    if (operand instanceof Expression expression) {
      return expression.formula;
    }
    String literal = Ccl.literal(operand);
    return new Formula(Level.PRIMARY, prefix -> literal, Set.of());
  }

  /** Fills the {@code %s} of a template of our own with the parts. */
  static Formula compose(Level level, String template, List<Formula> parts) {
    return new Formula(
        level,
        prefix -> template.formatted(parts.stream().map(part -> part.text.apply(prefix)).toArray()),
        parts.stream().flatMap(part -> part.sources.stream()).collect(Collectors.toSet()));
  }

  static Formula call(String function, List<Formula> arguments) {
    Formula call = compose(Level.PRIMARY, Ccl.word(function) + list(arguments.size()), arguments);
    if (!function.equalsIgnoreCase("PREV")) {
      return call;
    }
    // PREV also sees the rows that WHERE drops. Naming a source keeps it apart from a filter.
    Set<String> sources = new HashSet<>(call.sources);
    sources.add("");
    return new Formula(call.level, call.text, sources);
  }

  /** A template for values in parentheses. */
  static String list(int size) {
    return "(" + String.join(", ", Collections.nCopies(size, "%s")) + ")";
  }

  /** Operators group from the left, and tests do not chain. */
  Formula infix(Level operatorLevel, String operator, Formula right) {
    Formula left = operatorLevel == Level.TEST ? above(operatorLevel) : atLeast(operatorLevel);
    return compose(
        operatorLevel, "%s " + operator + " %s", List.of(left, right.above(operatorLevel)));
  }

  Formula atLeast(Level least) {
    return level == least ? this : above(least);
  }

  Formula above(Level other) {
    return level.compareTo(other) > 0 ? this : compose(Level.PRIMARY, "(%s)", List.of(this));
  }
}
