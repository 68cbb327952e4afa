package dev.millrace.cases.random;

import dev.millrace.model.Row;
import java.util.List;
import java.util.Map;

/** What a run published on each output stream, and what its PUBLIC windows held at the end. */
record Observed(Map<String, List<Row>> streams, Map<String, List<Row>> windows) {
  int rowCount() {
    return streams.values().stream().mapToInt(List::size).sum();
  }
}
