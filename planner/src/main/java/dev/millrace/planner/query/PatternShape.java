package dev.millrace.planner.query;

import dev.millrace.model.diagnostic.Span;
import dev.millrace.model.pattern.Aliases;
import dev.millrace.model.pattern.Shape;
import dev.millrace.parser.ast.Name;
import dev.millrace.parser.ast.PatternTerm;
import dev.millrace.parser.ast.PatternTerm.Kind;
import dev.millrace.planner.bind.Constants;
import dev.millrace.planner.bind.Globals;
import dev.millrace.planner.bind.Problems;
import dev.millrace.planner.bind.Rejected;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Resolves the terms of a pattern, and refuses one that nothing could match. */
final class PatternShape {
  /** Each way to choose among the alternatives is searched on its own. */
  private static final int MOST_BRANCHES = 256;

  /** A term, the aliases that it can give a row, and its number of branches. */
  private record Bound(Shape shape, long aliases, long branches) {}

  private final Globals globals;
  private final Problems problems;
  private final List<Table> tables;
  private long negated;
  private long matched;

  PatternShape(List<Table> tables, Globals globals) {
    this.tables = tables;
    this.globals = globals;
    this.problems = globals.problems();
  }

  /** The whole pattern, inside its interval. */
  Shape bind(PatternTerm whole) {
    problems.forEach(whole.aliases().toList(), this::alias);
    Shape shape =
        whole.kind() == Kind.SEQUENCE
            ? inOrder(whole.operands(), whole, true).shape()
            : whole.kind() == Kind.NOT
                ? inOrder(List.of(whole), whole, true).shape()
                : term(whole).shape();
    problems.forEach(IntStream.range(0, tables.size()).boxed().toList(), this::checkUse);
    return shape;
  }

  /** Call it after {@link #bind}. */
  long negated() {
    return negated;
  }

  /** The index in FROM. */
  int alias(Name name) {
    for (int alias = 0; alias < tables.size(); alias++) {
      if (tables.get(alias).alias().is(name.text())) {
        return alias;
      }
    }
    List<String> names = tables.stream().map(table -> table.alias().text()).toList();
    throw problems.reject(
        "unknown-source",
        name.span(),
        "the pattern names " + name + ", but no alias in FROM is called so",
        tables.stream()
            .filter(table -> name.is(table.relation()))
            .findFirst()
            .map(table -> "here it is called " + table.alias())
            .orElseGet(
                () ->
                    Problems.suggest(
                        name.text(), names, "add it to FROM, which has " + Problems.list(names))));
  }

  private void checkUse(int alias) {
    Name name = tables.get(alias).alias();
    if (!Aliases.has(negated | matched, alias)) {
      throw reject(
          name.span(),
          (name.text().isEmpty() ? "this subquery" : name) + " is in FROM but not in the pattern",
          "name it in the pattern; to join the matches to a window, put the pattern in a subquery");
    }
    if (Aliases.has(negated & matched, alias)) {
      throw reject(
          name.span(),
          name + " is both matched and negated",
          "list its stream in FROM a second time, under another alias");
    }
  }

  private Bound term(PatternTerm term) {
    return switch (term.kind()) {
      case ALIAS -> {
        int alias = alias(Objects.requireNonNull(term.alias()));
        matched |= Aliases.only(alias);
        yield new Bound(new Shape.One(alias), Aliases.only(alias), 1);
      }
      case NOT ->
          throw reject(
              term.span(),
              "a negation must be a term of a sequence",
              "say where the row must be absent: `A, !X, B`, `A, !X` or `!X, A`, with !(X || Y) for several; in prefix form, SEQ(A, NOT(X), B)");
      case WITHIN -> {
        long interval =
            new Constants(globals, "the interval of a pattern")
                .span(Objects.requireNonNull(term.interval()));
        Bound inner = term(term.operands().get(0));
        yield new Bound(
            new Shape.Within(interval, inner.shape()), inner.aliases(), inner.branches());
      }
      case SEQUENCE -> inOrder(term.operands(), term, false);
      case ALL -> together(term.operands(), term, Shape.All::new);
      case ANY -> {
        List<Bound> terms = problems.each(term.operands(), this::term);
        yield new Bound(
            new Shape.Any(terms.stream().map(Bound::shape).toList()),
            terms.stream().mapToLong(Bound::aliases).reduce(0, (some, more) -> some | more),
            limited(terms.stream().mapToLong(Bound::branches).sum(), term));
      }
    };
  }

  private Bound inOrder(List<PatternTerm> written, PatternTerm whole, boolean outermost) {
    List<PatternTerm> terms = new ArrayList<>();
    List<List<Integer>> absent = new ArrayList<>();
    Set<Integer> gap = new LinkedHashSet<>();
    for (PatternTerm term : written) {
      if (term.kind() == Kind.NOT) {
        addAbsent(term.operands().get(0), gap);
      } else {
        terms.add(term);
        absent.add(List.copyOf(gap));
        gap.clear();
      }
    }
    absent.add(List.copyOf(gap));
    if (terms.isEmpty()) {
      throw reject(
          whole.span(),
          "this has only negations, so no row could be part of a match",
          "say after which row the others are missing, as in `A, !B`");
    }
    boolean leading = !absent.get(0).isEmpty();
    Span end = written.get(gap.isEmpty() ? 0 : written.size() - 1).span();
    if (!outermost && (leading || !gap.isEmpty())) {
      throw reject(
          end,
          "only the outermost sequence may begin or end with a negation",
          "move it between two terms, or match the inner sequence in a statement of its own");
    }
    if (leading && !gap.isEmpty()) {
      throw reject(
          end,
          "a pattern cannot both begin and end with a negation",
          "match `!X, A` in one statement, and `A, !Y` on its results in another");
    }
    return together(terms, whole, shapes -> new Shape.InOrder(shapes, List.copyOf(absent)));
  }

  private void addAbsent(PatternTerm term, Set<Integer> gap) {
    if (term.kind() == Kind.ANY) {
      term.operands().forEach(operand -> addAbsent(operand, gap));
    } else if (term.alias() != null) {
      int alias = alias(term.alias());
      gap.add(alias);
      negated |= Aliases.only(alias);
    } else {
      throw reject(
          term.span(),
          "only an alias, or a choice of aliases, can be negated",
          "match this part in a statement of its own, and negate that stream");
    }
  }

  /** Terms that all have rows in one match. */
  private Bound together(
      List<PatternTerm> written, PatternTerm whole, Function<List<Shape>, Shape> make) {
    List<Bound> terms = problems.each(written, this::term);
    long aliases = 0;
    long branches = 1;
    for (int i = 0; i < terms.size(); i++) {
      long repeated = aliases & terms.get(i).aliases();
      if (repeated != 0) {
        throw reject(
            written.get(i).span(),
            tables.get(Aliases.list(repeated)[0]).alias() + " would need two rows in one match",
            "list its stream in FROM once for each row: FROM S AS A, S AS B");
      }
      aliases |= terms.get(i).aliases();
      branches = limited(branches * terms.get(i).branches(), whole);
    }
    return new Bound(make.apply(terms.stream().map(Bound::shape).toList()), aliases, branches);
  }

  private long limited(long branches, PatternTerm term) {
    if (branches > MOST_BRANCHES) {
      throw problems.reject(
          "limit",
          term.span(),
          "the alternatives of this pattern combine in more than " + MOST_BRANCHES + " ways",
          "merge the streams of some alternatives with UNION, and match the merged stream");
    }
    return branches;
  }

  private Rejected reject(Span span, String problem, String help) {
    return problems.reject("bad-pattern", span, problem, help);
  }
}
