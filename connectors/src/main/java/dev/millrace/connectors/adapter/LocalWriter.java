package dev.millrace.connectors.adapter;

import dev.millrace.connectors.json.JsonEncoder;
import dev.millrace.engine.local.RunListener;
import dev.millrace.model.ErrorStream;
import dev.millrace.model.Row;
import dev.millrace.model.adapter.Batch;
import dev.millrace.model.adapter.RefusedByTargetException;
import dev.millrace.model.adapter.RowWriter;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** One output adapter in a run without a broker. Its position is a count of rows. */
final class LocalWriter implements Batch {
  private static final int BATCH_ROWS = 2_000;
  private static final Duration OUTAGE_PATIENCE = Duration.ofSeconds(30);
  private static final long PAUSE_MILLIS = 250;

  private final Attachment attachment;
  private final RunListener errors;
  private final String id = "millrace-run-" + UUID.randomUUID();
  private final List<Row> waiting = new ArrayList<>();
  private RowWriter writer;
  private long written;
  private long rejectedThrough;
  private long rejections;

  LocalWriter(Attachment attachment, RunListener errors) {
    this.attachment = attachment;
    this.errors = errors;
    try {
      writer = open();
    } catch (IOException e) {
      throw attachment.failure(e);
    }
  }

  void add(Row row) {
    waiting.add(row);
    if (waiting.size() >= BATCH_ROWS) {
      flush();
    }
  }

  /** Writes what is waiting. Only a database knows how far a failed batch got, and is retried. */
  void flush() {
    long start = System.nanoTime();
    for (int tries = 0; !waiting.isEmpty(); tries++) {
      try {
        if (tries > 0) {
          closeBroken(writer);
          Thread.sleep(PAUSE_MILLIS);
          writer = open();
        }
        if (!waiting.isEmpty()) {
          writer.write(this);
        }
        skipTo(written + waiting.size());
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw attachment.failure(e);
      } catch (IOException e) {
        if (attachment.adapter().statement() == null
            || e instanceof RefusedByTargetException
            || System.nanoTime() - start > OUTAGE_PATIENCE.toNanos()) {
          waiting.clear();
          throw attachment.failure(e);
        }
        if (tries == 0) {
          attachment.host().notes().accept(Attachment.why(e) + "; trying again");
        }
      }
    }
  }

  long rejections() {
    return rejections;
  }

  void close() {
    try {
      writer.close();
    } catch (IOException e) {
      throw attachment.failure(e);
    }
  }

  @Override
  public List<Row> rows() {
    return waiting;
  }

  @Override
  public String positionAfter(int count) {
    return Long.toString(written + count);
  }

  @Override
  public void reject(int index, String detail) {
    long number = written + index + 1;
    if (number > rejectedThrough) {
      rejectedThrough = number;
      rejections++;
      Row row = waiting.get(index);
      errors.row(
          ErrorStream.NAME,
          ErrorStream.row(
              row.time(),
              attachment.adapter().name(),
              "row " + number,
              ErrorStream.Reason.EXPRESSION,
              detail,
              new JsonEncoder(attachment.schema()).encode(row)));
    }
  }

  private RowWriter open() throws IOException {
    RowWriter opened = attachment.openWriter(id);
    try {
      String position = opened.resume(null);
      skipTo(position == null ? written : Long.parseLong(position));
      return opened;
    } catch (IOException e) {
      closeBroken(opened);
      throw e;
    }
  }

  private void skipTo(long position) {
    waiting.subList(0, (int) (position - written)).clear();
    written = position;
  }

  private static void closeBroken(RowWriter broken) {
    try {
      broken.close();
    } catch (IOException expected) {
      // The failure that broke it is the one to report.
    }
  }
}
