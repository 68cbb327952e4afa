package dev.millrace.api.query;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Immutable lists, as the builders pass them on. */
final class Lists {
  private Lists() {}

  static <T> List<T> of(T first, T[] others) {
    return concat(List.of(first), List.of(others));
  }

  static <T> List<T> concat(List<? extends T> first, List<? extends T> second) {
    return Stream.<T>concat(first.stream(), second.stream()).toList();
  }

  static String join(List<?> parts) {
    return parts.stream().map(Object::toString).collect(Collectors.joining(", "));
  }
}
