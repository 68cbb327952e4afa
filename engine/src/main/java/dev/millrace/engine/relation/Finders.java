package dev.millrace.engine.relation;

import dev.millrace.engine.expression.Condition;
import dev.millrace.engine.expression.ExpressionCompiler;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.expression.Expressions;
import dev.millrace.model.query.Equality;
import dev.millrace.model.query.JoinConditions;
import dev.millrace.model.query.Probe;
import dev.millrace.model.query.Search;
import dev.millrace.model.query.SearchTerms;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;

/** Compiles the searches of one join from its probes. All of them work on one joined row. */
public final class Finders {
  private final JoinConditions join;
  private final List<Probe> probes;
  private final Indexes indexes;
  private final JoinedRow joined;
  private final ExpressionCompiler compiler;
  private final Map<Search, Finder> compiled = new HashMap<>();

  public Finders(
      JoinConditions join,
      List<Probe> probes,
      Indexes indexes,
      JoinedRow joined,
      ExpressionCompiler compiler) {
    this.join = join;
    this.probes = probes;
    this.indexes = indexes;
    this.joined = joined;
    this.compiler = compiler;
  }

  public Finder of(Search search) {
    Finder finder = compiled.get(search);
    if (finder == null) {
      finder = compile(search);
      compiled.put(search, finder);
    }
    return finder;
  }

  public Finder[] of(List<Search> searches) {
    return searches.stream().map(this::of).toArray(Finder[]::new);
  }

  /**
   * A test of whether the bound row of a source has a partner on its left. It leaves the sources
   * before it padded.
   */
  public BooleanSupplier hasPartner(int source) {
    Finder[] cases = of(Search.partners(join.links(), source));
    return () -> {
      boolean any = false;
      for (int i = 0; i < cases.length && !any; i++) {
        any = !cases[i].forEach(() -> false);
      }
      joined.padBefore(source);
      return any;
    };
  }

  private Finder compile(Search search) {
    SearchTerms terms = new SearchTerms(join, search);
    List<Probe> route = probes.stream().filter(probe -> probe.search().equals(search)).toList();
    BitSet found = terms.given();
    if (found.cardinality() + route.size() != search.last() + 1) {
      throw new IllegalArgumentException("the plan has no probes for " + search);
    }
    List<Expression> filters = new ArrayList<>(terms.filters());
    Condition givenFilter = takeKnown(filters, terms, found, route.isEmpty());
    List<Finder.Step> steps = new ArrayList<>();
    for (Probe probe : route) {
      int source = probe.source();
      boolean optional = terms.isOptional(source);
      List<Expression> on = new ArrayList<>(optional ? terms.on(source) : List.of());
      (optional ? on : filters).removeIf(conjunct -> answers(probe, conjunct));
      found.set(source);
      steps.add(
          new Finder.Step(
              source,
              indexes.cursor(source, probe.key()),
              compiler.key(probe.value()),
              probe.value().size() == 1 && probe.value().get(0) instanceof Expression.Field field
                  ? field
                  : null,
              optional,
              compiler.condition(Expressions.allOf(on)),
              takeKnown(filters, terms, found, steps.size() == route.size() - 1)));
    }
    int first = search.first();
    return new Finder(
        joined, first, first > 0 ? hasPartner(first) : () -> false, givenFilter, steps);
  }

  /** Takes out of the filters those that can be checked by now, as one condition. */
  private Condition takeKnown(
      List<Expression> filters, SearchTerms terms, BitSet found, boolean lastChance) {
    List<Expression> known =
        filters.stream()
            .filter(filter -> lastChance || !SearchTerms.isRandom(filter))
            .filter(filter -> terms.isKnown(filter, found))
            .toList();
    filters.removeAll(known);
    return compiler.condition(Expressions.allOf(known));
  }

  /** Whether every row that the probe finds satisfies the conjunct. */
  private static boolean answers(Probe probe, Expression conjunct) {
    List<Equality> used =
        IntStream.range(0, probe.key().size())
            .mapToObj(part -> new Equality(probe.key().get(part), probe.value().get(part)))
            .toList();
    return Equality.of(conjunct, probe.source()).anyMatch(used::contains);
  }
}
