package dev.millrace.planner.bind;

import dev.millrace.parser.ast.Name;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Things of one kind by their names, in any case. A name whose declaration has an error is known
 * but has nothing behind it, and its uses are rejected without a further report.
 */
public final class Declared<T> {
  private final Map<String, String> spellings = new LinkedHashMap<>();
  private final Map<String, T> things = new LinkedHashMap<>();

  /** Makes the name known, and says whether it is new. */
  public boolean reserve(String name) {
    return spellings.putIfAbsent(Name.key(name), name) == null;
  }

  public void define(String name, T thing) {
    spellings.putIfAbsent(Name.key(name), name);
    things.put(Name.key(name), thing);
  }

  public boolean has(String name) {
    return spellings.containsKey(Name.key(name));
  }

  /** What a name that it {@link #has} stands for. */
  public T get(String name) {
    T thing = things.get(Name.key(name));
    if (thing == null) {
      throw new Rejected();
    }
    return thing;
  }

  /** As they were declared. */
  public Collection<String> names() {
    return spellings.values();
  }

  /** Those that have no error. */
  public Collection<T> all() {
    return things.values();
  }
}
