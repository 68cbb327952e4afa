package dev.millrace.cli.client;

import dev.millrace.cli.common.CommandFailure;
import java.util.List;
import java.util.function.Function;

/** {@code PROJECT.Stream}, as the user typed it. */
record StreamName(String project, String stream) {
  static StreamName of(String text) {
    int dot = text.indexOf('.');
    if (dot < 1 || dot == text.length() - 1) {
      throw CommandFailure.usage("name the stream as PROJECT.Stream, not '" + text + "'");
    }
    return new StreamName(text.substring(0, dot), text.substring(dot + 1));
  }

  <T> T find(String kind, List<T> streams, Function<T, String> name) {
    for (T candidate : streams) {
      if (name.apply(candidate).equalsIgnoreCase(stream)) {
        return candidate;
      }
    }
    String others =
        streams.isEmpty() ? "none" : String.join(", ", streams.stream().map(name).toList());
    throw CommandFailure.wrong(
        "%s has no %s stream '%s'; it has %s".formatted(project, kind, stream, others));
  }
}
