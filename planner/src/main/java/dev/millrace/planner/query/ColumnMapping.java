package dev.millrace.planner.query;

import dev.millrace.model.Column;
import dev.millrace.model.Schema;
import dev.millrace.model.Type;
import dev.millrace.model.diagnostic.Span;
import dev.millrace.model.diagnostic.Spelling;
import dev.millrace.model.expression.Expression;
import dev.millrace.parser.ast.Name;
import dev.millrace.planner.bind.Globals;
import dev.millrace.planner.bind.Problems;
import dev.millrace.planner.function.Functions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;

/** Sends the items of a select list to the columns of a destination. */
public final class ColumnMapping {
  private final Globals globals;
  private final Problems problems;
  private final String destination;
  private final List<Name> listed;
  private final Span span;

  /**
   * For one destination.
   *
   * @param listed its column list, if the statement has one
   * @param span where a wrong number of items is reported
   */
  public ColumnMapping(Globals globals, String destination, List<Name> listed, Span span) {
    this.globals = globals;
    this.problems = globals.problems();
    this.destination = destination;
    this.listed = listed;
    this.span = span;
  }

  /**
   * The schema that select lists give to a destination that has none. The first names the columns.
   * A later one may widen a type, or give one to a column that was only NULL so far.
   */
  public Schema infer(List<List<SelectItem>> lists) {
    List<SelectItem> first = lists.get(0);
    List<String> names =
        listed.isEmpty()
            ? first.stream().map(SelectItem::name).toList()
            : listed.stream().map(Name::text).toList();
    Schema untyped =
        new Schema(names.stream().map(name -> new Column(name, Functions.NULL.type())).toList());
    Map<Integer, Type> types = new HashMap<>();
    for (List<SelectItem> items : lists) {
      List<Integer> columns = columns(items, untyped);
      for (int i = 0; i < items.size(); i++) {
        Expression value = items.get(i).value();
        if (!value.equals(Functions.NULL)) {
          types.merge(
              columns.get(i),
              value.type(),
              (earlier, later) ->
                  Objects.requireNonNullElse(Functions.commonType(earlier, later), earlier));
        }
      }
    }
    return new Schema(
        IntStream.range(0, names.size())
            .mapToObj(
                column ->
                    new Column(
                        names.get(column), types.getOrDefault(column, Functions.NULL.type())))
            .toList());
  }

  /** A value for each column of the schema, of its type. Columns that are left out are NULL. */
  public List<Expression> map(List<SelectItem> items, Schema schema) {
    List<Integer> columns = columns(items, schema);
    globals.growth().imply(schema.size() - items.size(), span);
    List<Expression> values =
        new ArrayList<>(schema.types().stream().map(Expression.Constant::nullOf).toList());
    problems.forEach(
        IntStream.range(0, items.size()).boxed().toList(),
        i -> {
          Column column = schema.column(columns.get(i));
          SelectItem item = items.get(i);
          values.set(
              columns.get(i),
              problems.typed(
                  item.span(),
                  List.of(),
                  () ->
                      Functions.assign(
                          item.value(),
                          column.type(),
                          "column " + column.name() + " of " + destination)));
        });
    return values;
  }

  private List<Integer> columns(List<SelectItem> items, Schema schema) {
    List<String> names = schema.columns().stream().map(Column::name).toList();

    if (!listed.isEmpty()) {
      return byList(items, names, schema);
    }
    List<Integer> named = items.stream().map(item -> globals.indexOf(schema, item.name())).toList();
    if (items.stream().anyMatch(SelectItem::aliased) && !named.contains(-1)) {
      return named;
    }
    if (items.size() != names.size()) {
      String help =
          items.stream()
              .filter(item -> item.aliased() && schema.indexOf(item.name()) < 0)
              .findFirst()
              .flatMap(
                  item ->
                      Spelling.nearest(item.name(), names)
                          .map(nearest -> "did you mean " + nearest + " for " + item.name() + "?"))
              .orElse(
                  "give a value for each column, name every item after its column with AS, or list the columns after the destination");
      throw problems.reject(
          "column-count",
          span,
          "%s has %s (%s), but is given %s"
              .formatted(
                  destination,
                  count(names.size(), "column"),
                  Problems.list(names),
                  count(items.size(), "value")),
          help);
    }
    return problems.each(
        IntStream.range(0, items.size()).boxed().toList(),
        i -> {
          if (named.get(i) >= 0 && !named.get(i).equals(i)) {
            throw problems.reject(
                "column-order",
                items.get(i).span(),
                "by position this goes to column %s of %s, which also has a column %s"
                    .formatted(names.get(i), destination, names.get(named.get(i))),
                "put the items in the order of the columns ("
                    + Problems.list(names)
                    + "), or name each after its column with AS");
          }
          return i;
        });
  }

  private List<Integer> byList(List<SelectItem> items, List<String> names, Schema schema) {
    Set<String> seen = new HashSet<>();
    List<Integer> columns =
        problems.each(
            listed,
            name -> {
              int index = globals.indexOf(schema, name.text());
              if (index < 0) {
                throw problems.reject(
                    "unknown-column",
                    name.span(),
                    destination + " has no column " + name,
                    Problems.suggest(
                        name.text(), names, "its columns are " + Problems.list(names)));
              }
              if (!seen.add(name.key())) {
                throw problems.reject(
                    "duplicate-name", name.span(), name + " is listed twice", "remove one of them");
              }
              return index;
            });
    if (items.size() != listed.size()) {
      throw problems.reject(
          "column-count",
          span,
          "the list names %s of %s, but is given %s"
              .formatted(count(listed.size(), "column"), destination, count(items.size(), "value")),
          "give one value for each listed column");
    }
    return columns;
  }

  private static String count(int number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }
}
