package dev.millrace.engine.snapshot;

import java.util.function.Consumer;

/** The rows of an entry of FROM. They can be read once, and come in no particular order. */
interface TableRows {
  void forEach(Consumer<AgedRow> action);
}
