package dev.millrace.planner.bind;

import dev.millrace.parser.ast.From;
import dev.millrace.parser.ast.Item;
import dev.millrace.parser.ast.Name;
import dev.millrace.parser.ast.Query;
import dev.millrace.parser.ast.Select;
import dev.millrace.parser.ast.Term;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Searches in syntax trees. */
public final class Syntax {
  private Syntax() {}

  /** The terms of one kind in a term, itself included, but not those in its subqueries. */
  public static <T extends Term> List<T> find(Term term, Class<T> kind) {
    List<T> found = new ArrayList<>();
    Deque<Term> pending = new ArrayDeque<>(List.of(term));
    while (!pending.isEmpty()) {
      Term next = pending.remove();
      if (kind.isInstance(next)) {
        found.add(kind.cast(next));
      }
      pending.addAll(next.children());
    }
    return found;
  }

  /** The terms that make the results of a SELECT, which are those that may hold aggregates. */
  public static List<Term> resultTerms(Select select) {
    List<Term> terms = values(select.items());
    addPresent(terms, select.having());
    if (select.ordering() != null) {
      select.ordering().keys().forEach(key -> terms.add(key.value()));
      terms.addAll(select.ordering().per());
    }
    if (select.output() != null) {
      terms.addAll(select.output().per());
    }
    return terms;
  }

  /** The terms of the items that are not stars. */
  public static List<Term> values(List<Item> items) {
    List<Term> terms = new ArrayList<>();
    items.forEach(item -> addPresent(terms, item.value()));
    return terms;
  }

  /** Adds the streams and windows that a query reads, at any depth. */
  public static void addSources(Query query, List<Name> sources) {
    for (Select select : query.selects()) {
      for (From from : select.from()) {
        addPresent(sources, from.name());
        if (from.subquery() != null) {
          addSources(from.subquery(), sources);
        }
        if (from.database() != null) {
          from.database().clears().forEach(clear -> sources.add(clear.stream()));
        }
        addSources(from.function(), sources);
        addSources(from.on(), sources);
      }
      addSources(select.where(), sources);
      select.groupBy().forEach(term -> addSources(term, sources));
      resultTerms(select).forEach(term -> addSources(term, sources));
    }
  }

  /** Adds the streams and windows that the subqueries of a term read. */
  public static void addSources(@Nullable Term term, List<Name> sources) {
    if (term != null) {
      find(term, Term.Subquery.class).forEach(subquery -> addSources(subquery.query(), sources));
    }
  }

  private static <T> void addPresent(List<T> list, @Nullable T element) {
    if (element != null) {
      list.add(element);
    }
  }
}
