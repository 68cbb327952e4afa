package dev.millrace.server.adapter;

import dev.millrace.connectors.UnreadableException;
import dev.millrace.connectors.adapter.Attachment;
import dev.millrace.model.ErrorStream;
import dev.millrace.model.adapter.Incoming;
import dev.millrace.model.adapter.RowReader;
import dev.millrace.model.plan.Input;
import java.io.IOException;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Takes an adapter's rows to an input topic, until they end or it is stopped or fails. */
final class InputPump {
  private static final long COMMIT_NANOS = Duration.ofMillis(100).toNanos();

  private final Attachment attachment;
  private final Transactions transactions;
  private final Gauge gauge;
  private final Input input;
  private final InputRecords records;

  InputPump(Attachment attachment, Transactions transactions, Gauge gauge) {
    this.attachment = attachment;
    this.transactions = transactions;
    this.gauge = gauge;
    input = attachment.input();
    records = new InputRecords(attachment, transactions.partitionsOf(input.topic()));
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
        send(next);
        count++;
      }
    }
    transactions.commit(transactions.progress().at(reader.position(), reader.hasEnded()));
    gauge.done(count);
  }

  private void send(Incoming next) {
    if (next instanceof Incoming.Unreadable fault) {
      reject(fault.place(), fault.detail(), fault.bytes());
    } else if (next instanceof Incoming.Encoded record) {
      transactions.send(records.of(record));
    } else if (next instanceof Incoming.Values values) {
      try {
        transactions.send(records.of(values));
      } catch (UnreadableException e) {
        reject(values.place(), String.valueOf(e.getMessage()), values.bytes());
      }
    }
  }

  private void reject(String place, String detail, byte @Nullable [] bytes) {
    transactions.sendError(
        ErrorStream.row(0, input.name(), place, ErrorStream.Reason.UNREADABLE, detail, bytes));
  }
}
