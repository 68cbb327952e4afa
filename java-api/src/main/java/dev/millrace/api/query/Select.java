package dev.millrace.api.query;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One query of CCL while it is written. A step adds its clause to the query before it where that
 * means the same, and otherwise reads that query as a subquery.
 */
final class Select {
  private final List<String> from;
  private final List<String> where = new ArrayList<>();
  private final List<String> after = new ArrayList<>();
  private final List<Select> unions = new ArrayList<>();

  /** The times of a match's first and last row, if they are selected ahead of the other items. */
  private List<String> times = List.of();

  private String items = "*";

  /** Whether all columns of the sources are selected, and no clause stands in a later one's way. */
  private boolean open = true;

  /** The names of its sources in lower case, if there are several. */
  private Set<String> joined = Set.of();

  /** Whether {@code *} already brings the times of a match. */
  private boolean carriesTimes;

  /** The stream, if this is nothing but all of it. */
  private @Nullable String stream;

  private Select(List<String> from) {
    this.from = new ArrayList<>(from);
  }

  static Select of(String stream) {
    Select select = new Select(List.of(Ccl.name(stream)));
    select.stream = stream;
    return select;
  }

  static Select join(List<String> from, String left, String right, String star) {
    Select select = new Select(from);
    select.joined = Set.of(left.toLowerCase(Locale.ROOT), right.toLowerCase(Locale.ROOT));
    select.items = star;
    return select;
  }

  /** This or a query over it, which has the step's columns in scope and can take any clause. */
  Select open(Step step) {
    return open(step, Set.of());
  }

  /** The same for expressions that name these sources. If they are a join's, it stays in scope. */
  Select open(Step step, Set<String> named) {
    boolean fits =
        joined.isEmpty()
            ? named.isEmpty() || step.alias().equalsIgnoreCase(stream)
            : !Collections.disjoint(joined, named);
    if (open && fits) {
      stream = null;
      return this;
    }
    return over(asSource(step.alias()));
  }

  /** A query of all the columns of a source that has the rows of this one. */
  Select over(String source) {
    Select outer = new Select(List.of(source));
    outer.carriesTimes = carriesTimes || !times.isEmpty();
    return outer;
  }

  String asSource(String alias) {
    String naming = " AS " + Ccl.name(alias);
    if (stream != null) {
      return Ccl.name(stream) + (stream.equals(alias) ? "" : naming);
    }
    return "(\n" + toString().indent(2) + ")" + naming;
  }

  Select where(String conjunct) {
    where.add(conjunct);
    return this;
  }

  Select items(List<?> chosen) {
    if (carriesTimes) {
      times = List.of(Times.FIRST, Times.LAST);
    }
    items = Lists.join(chosen);
    return close();
  }

  Select set(String assignment) {
    items += " SET (" + assignment + ")";
    return close();
  }

  /** Selects these times, in place of any that its source has. */
  Select times(@Nullable Times chosen) {
    carriesTimes = false;
    times = chosen == null ? List.of() : chosen.items();
    return this;
  }

  Select window(Window window) {
    from.add(window.toString());
    return close();
  }

  Select groupBy(List<Item> keys) {
    if (!keys.isEmpty()) {
      after.add("GROUP BY " + Lists.join(keys.stream().map(Item::expression).toList()));
    }
    return close();
  }

  Select having(String condition) {
    after.add("HAVING " + condition);
    return close();
  }

  Select union(Select other) {
    unions.add(other);
    return close();
  }

  Select close() {
    open = false;
    stream = null;
    return this;
  }

  @Override
  public String toString() {
    List<String> lines = new ArrayList<>();
    lines.add("SELECT " + Lists.join(Lists.concat(times, List.of(items))));
    lines.add("FROM " + String.join("\n", from));
    if (!where.isEmpty()) {
      lines.add("WHERE " + String.join(" AND ", where));
    }
    lines.addAll(after);
    unions.forEach(other -> lines.add("UNION ALL\n" + other));
    return String.join("\n", lines);
  }
}
