package dev.millrace.server.access;

import java.lang.reflect.RecordComponent;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Searches all the records of a plan, so that no new kind of operator can hide what it reads. */
final class Records {
  private Records() {}

  static <T> List<T> find(Record root, Class<T> kind) {
    List<T> found = new ArrayList<>();
    Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    Deque<Object> parts = new ArrayDeque<>(List.of(root));
    while (!parts.isEmpty()) {
      Object part = parts.pop();
      if (part instanceof Collection<?> items) {
        items.stream().filter(Objects::nonNull).forEach(parts::push);
      } else if (part instanceof Map<?, ?> map) {
        parts.push(map.values());
      } else if (part instanceof Record && seen.add(part)) {
        if (kind.isInstance(part)) {
          found.add(kind.cast(part));
        }
        pushComponents(part, parts);
      }
    }
    return found;
  }

  private static void pushComponents(Object record, Deque<Object> parts) {
    for (RecordComponent component : record.getClass().getRecordComponents()) {
      try {
        component.getAccessor().setAccessible(true);
        Object value = component.getAccessor().invoke(record);
        if (value != null) {
          parts.push(value);
        }
      } catch (ReflectiveOperationException e) {
        throw new LinkageError("cannot read " + component, e);
      }
    }
  }
}
