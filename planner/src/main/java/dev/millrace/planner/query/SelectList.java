package dev.millrace.planner.query;

import dev.millrace.model.diagnostic.Span;
import dev.millrace.model.expression.Expression;
import dev.millrace.parser.ast.Item;
import dev.millrace.parser.ast.Name;
import dev.millrace.parser.ast.Term;
import dev.millrace.planner.bind.Syntax;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Binds and names the items of a select list. */
public final class SelectList {
  private final Scope scope;
  private final RowBinder binder;
  private final int visible;
  private final List<SelectItem> items = new ArrayList<>();

  /** The source of each item that a star has made, by the item's index. */
  private final Map<Integer, Integer> starred = new LinkedHashMap<>();

  /** What the SET of a star assigns. It waits until the star's columns have their names. */
  private final List<SelectItem> assignments = new ArrayList<>();

  private SelectList(Scope scope, RowBinder binder, int visible) {
    this.scope = scope;
    this.binder = binder;
    this.visible = visible;
  }

  /** Items over the first {@code visible} sources, each under a name of its own. */
  public static List<SelectItem> of(
      List<Item> written, Scope scope, RowBinder binder, int visible) {
    SelectList list = new SelectList(scope, binder, visible);
    scope.globals().problems().forEach(written, list::add);
    list.qualifyClashes();
    scope.globals().problems().forEach(list.assignments, list::assign);
    if (list.items.isEmpty() && !written.isEmpty()) {
      throw scope
          .globals()
          .problems()
          .reject("no-columns", written.get(0).span(), "EXCEPT leaves no column", "keep one");
    }
    list.numberRepeats();
    return list.items;
  }

  private void add(Item item) {
    Term term = item.value();
    List<Term.Call> columns =
        item.name() == null
            ? scope.globals().routines().spread(term, scope.kind() == Scope.Kind.OVER)
            : List.of();
    if (term != null && item.sets()) {
      String name = Objects.requireNonNull(item.name()).text();
      assignments.add(new SelectItem(name, true, binder.bind(term), item.span()));
    } else if (!columns.isEmpty()) {
      for (Term.Call call : columns) {
        items.add(
            new SelectItem(String.valueOf(call.column()), false, binder.bind(call), item.span()));
      }
    } else if (term != null) {
      Expression value = binder.bind(term);
      SelectItem unnamed = SelectItem.unnamed(items.size(), value, item.span());
      items.add(
          item.name() != null
              ? new SelectItem(item.name().text(), true, value, item.span())
              : ownName(term, value).map(unnamed::named).orElse(unnamed));
    } else if (item.name() != null) {
      int source = scope.source(item.name(), visible);
      item.except().forEach(name -> scope.column(source, name));
      spread(source, item);
    } else if (visible == 0) {
      throw scope
          .globals()
          .problems()
          .reject(
              "missing-from",
              item.span(),
              "* selects the columns of FROM, and there is no FROM",
              "add FROM and a PUBLIC window");
    } else {
      for (Name name : item.except()) {
        if (!scope.hasColumn(name.text(), visible)) {
          throw scope.unknownColumn(name, visible, List.of());
        }
      }
      IntStream.range(0, visible).forEach(source -> spread(source, item));
    }
  }

  /** Replaces the star's column of that name, or else adds one at the end. */
  private void assign(SelectItem assignment) {
    for (int index : starred.keySet()) {
      if (Name.key(items.get(index).name()).equals(Name.key(assignment.name()))) {
        items.set(index, assignment.named(items.get(index).name()));
        return;
      }
    }
    items.add(assignment);
  }

  private void spread(int source, Item star) {
    Span span = star.span();
    Set<String> except = star.except().stream().map(Name::key).collect(Collectors.toSet());
    Table table = scope.tables().get(source);
    scope.globals().growth().imply(table.schema().size(), span);
    for (int column = 0; column < table.schema().size(); column++) {
      if (except.contains(Name.key(table.schema().column(column).name()))) {
        continue;
      }
      starred.put(items.size(), source);
      items.add(
          new SelectItem(
              table.schema().column(column).name(),
              false,
              scope.placed(table.field(source, column), span),
              span));
    }
  }

  private Optional<String> ownName(Term term, Expression value) {
    if (term instanceof Term.Reference reference) {
      return Optional.of(spelling(reference, value));
    }
    if (term instanceof Term.RunRow row
        && row.column() != null
        && value instanceof Expression.Field field) {
      return Optional.of(scope.nameOf(field));
    }
    if (term instanceof Term.RunAggregate run) {
      return Optional.of(SequenceBinder.nameOf(run));
    }
    if (!(term instanceof Term.Call call
        && value instanceof Expression.Slot slot
        && slot.area() == Expression.Area.AGGREGATE)) {
      return Optional.empty();
    }
    String function = call.function().text().toLowerCase(Locale.ROOT);
    if (call.star()) {
      return Optional.of(function);
    }
    List<Term> arguments = call.arguments();
    if (!arguments.isEmpty()
        && arguments.get(0) instanceof Term.Reference column
        && arguments.stream()
            .skip(1)
            .allMatch(other -> Syntax.find(other, Term.Reference.class).isEmpty())) {
      return Optional.of(function + "_" + spelling(column, binder.reference(column)));
    }
    return Optional.empty();
  }

  /** A column keeps the spelling of its declaration. */
  private String spelling(Term.Reference reference, Expression value) {
    return value instanceof Expression.Field field ? scope.nameOf(field) : reference.name().text();
  }

  private void qualifyClashes() {
    Map<String, Set<Integer>> sources = new HashMap<>();
    starred.forEach(
        (index, source) ->
            sources
                .computeIfAbsent(Name.key(items.get(index).name()), name -> new HashSet<>())
                .add(source));
    starred.forEach(
        (index, source) -> {
          SelectItem item = items.get(index);
          String alias = scope.tables().get(source).alias().text();
          if (sources.getOrDefault(Name.key(item.name()), Set.of()).size() > 1
              && !alias.isEmpty()) {
            items.set(index, item.named(alias + "_" + item.name()));
          }
        });
  }

  private void numberRepeats() {
    Set<String> taken =
        items.stream()
            .map(item -> Name.key(item.name()))
            .collect(Collectors.toCollection(HashSet::new));
    Map<String, Integer> numbers = new HashMap<>();
    items.replaceAll(
        item -> {
          String key = Name.key(item.name());
          int number = numbers.merge(key, 1, Integer::sum);
          if (number == 1) {
            return item;
          }
          while (!taken.add(key + "_" + number)) {
            number = numbers.merge(key, 1, Integer::sum);
          }
          return item.named(item.name() + "_" + number);
        });
  }
}
