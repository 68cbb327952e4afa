package dev.millrace.connectors.adapter;

import dev.millrace.engine.local.RunListener;
import dev.millrace.model.Row;
import dev.millrace.model.plan.Program;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The output adapters of a run without a broker. It stands before the run's own listener, which
 * still gets every row. Its methods throw {@link AdapterException}.
 */
public final class LocalOutputs implements RunListener, AutoCloseable {
  private final RunListener next;
  private final List<LocalWriter> all = new ArrayList<>();
  private final Map<String, List<LocalWriter>> byStream = new HashMap<>();

  public LocalOutputs(Program program, Surroundings host, RunListener next) {
    this.next = next;
    try {
      for (Attachment attachment : Attachment.of(program, host)) {
        if (!attachment.isInput()) {
          LocalWriter writer = new LocalWriter(attachment, next);
          all.add(writer);
          byStream
              .computeIfAbsent(attachment.adapter().stream(), s -> new ArrayList<>())
              .add(writer);
        }
      }
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  @Override
  public void row(String stream, Row row) {
    if (!all.isEmpty()) {
      byStream.getOrDefault(stream, List.of()).forEach(writer -> writer.add(row));
    }
    next.row(stream, row);
  }

  /** Returns once every row so far has been written. */
  public void flush() {
    all.forEach(LocalWriter::flush);
  }

  /** How many rows the adapters have sent to the error stream. */
  public long rejections() {
    return all.stream().mapToLong(LocalWriter::rejections).sum();
  }

  /** Flushes and closes them all, even if one fails. */
  @Override
  public void close() {
    AdapterException first = null;
    for (LocalWriter writer : all) {
      for (Runnable step : List.<Runnable>of(writer::flush, writer::close)) {
        try {
          step.run();
        } catch (AdapterException e) {
          first = first == null ? e : first;
        }
      }
    }
    all.clear();
    if (first != null) {
      throw first;
    }
  }
}
