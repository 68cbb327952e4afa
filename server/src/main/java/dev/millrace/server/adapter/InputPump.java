package dev.millrace.server.adapter;

import dev.millrace.connectors.adapter.Attachment;
import dev.millrace.model.adapter.Incoming;
import dev.millrace.model.adapter.RowReader;
import java.io.IOException;
import java.time.Duration;
import java.util.function.BooleanSupplier;

/** Takes an adapter's rows to an input topic, until they end or it is stopped or fails. */
final class InputPump {
  private static final long COMMIT_NANOS = Duration.ofMillis(100).toNanos();

  private final Attachment attachment;
  private final Transactions transactions;
  private final Gauge gauge;
  private final InputRecords records;

  InputPump(Attachment attachment, Transactions transactions, Gauge gauge) {
    this.attachment = attachment;
    this.transactions = transactions;
    this.gauge = gauge;
    records = new InputRecords(attachment, transactions.partitionsOf(attachment.input().topic()));
  }

  void run(String id, BooleanSupplier goesOn) throws IOException, InterruptedException {
    if (!transactions.progress().ended()) {
      try (RowReader reader = attachment.openReader(id, transactions.progress().position())) {
        while (goesOn.getAsBoolean() && !transactions.progress().ended()) {
          commitSome(reader);
        }
      }
    }
    if (transactions.progress().ended()) {
      gauge.set(Gauge.State.FINISHED, null);
    }
  }

  private void commitSome(RowReader reader) throws IOException, InterruptedException {
    long deadline = System.nanoTime() + COMMIT_NANOS;
    int count = 0;
    for (long left = COMMIT_NANOS;
        left > 0 && !reader.hasEnded();
        left = deadline - System.nanoTime()) {

      Incoming next;
      try {
        next = reader.next(Duration.ofNanos(left));
      } catch (IOException e) {
        // The rows ahead of the damage are good.
        if (count > 0) {
          transactions.commit(transactions.progress().at(reader.position(), false));
        }
        throw e;
      }
      if (next != null) {
        transactions.send(records.of(next));
        count++;
      }
    }
    transactions.commit(transactions.progress().at(reader.position(), reader.hasEnded()));
    gauge.done(count);
  }
}
