package dev.millrace.cli.client;

import dev.millrace.api.MillraceClient;
import dev.millrace.api.RequestException;
import dev.millrace.api.Sent;
import dev.millrace.cli.common.CommandFailure;
import dev.millrace.cli.common.Exit;
import dev.millrace.cli.common.InputFile;
import dev.millrace.cli.terminal.Terminal;
import dev.millrace.connectors.UnwritableException;
import dev.millrace.connectors.field.RecordLayout;
import dev.millrace.connectors.file.FileOptions;
import dev.millrace.connectors.file.FileRecord;
import dev.millrace.connectors.file.JsonLines;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Sends one file to a stream, a batch at a time, and reports bad lines by their numbers in it. */
final class Upload {
  private static final int BATCH_BYTES = 2 << 20;
  private static final int SHOWN_UNREADABLE = 10;

  private final MillraceClient client;
  private final StreamName target;
  private final Terminal terminal;
  private final String path;
  private final ByteArrayOutputStream batch = new ByteArrayOutputStream();
  private final List<Long> lineNumbers = new ArrayList<>();

  /**
   * By line of the batch, what is wrong with a row of CSV. The node sees only that it is no JSON.
   */
  private final Map<Long, String> reasons = new HashMap<>();

  private long sent;
  private long unreadable;
  private long refused;
  private int shown;

  Upload(MillraceClient client, StreamName target, String path, Terminal terminal) {
    this.client = client;
    this.target = target;
    this.path = path;
    this.terminal = terminal;
  }

  void run(RecordLayout layout, FileOptions options, int lineBytes) {
    try (InputFile file = new InputFile(path, terminal, options, lineBytes, this::sendBatch)) {
      JsonLines lines = new JsonLines(layout);
      for (FileRecord record = file.next(layout); record != null; record = file.next(layout)) {
        byte[] line = lines.of(record, file.isJson());
        if (line == null) {
          refused++;
          report(record.line(), "not sent: " + record.problem());
          continue;
        }
        if (!file.isJson() && record.problem() != null) {
          reasons.put(lineNumbers.size() + 1L, record.problem());
        }
        batch.writeBytes(line);
        batch.write('\n');
        lineNumbers.add(record.line());
        if (batch.size() >= BATCH_BYTES) {
          sendBatch();
        }
      }
    } catch (UnwritableException overlap) {
      throw CommandFailure.wrong("give this stream JSON, not CSV: " + overlap.getMessage());
    } catch (CommandFailure failure) {
      String done = "; its first " + Terminal.count(sent, "row") + " had been sent";
      throw sent == 0
          ? failure
          : new CommandFailure(failure.exitCode(), failure.getMessage() + done);
    }
    sendBatch();
  }

  /** Lines on the topic, the unreadable ones among them. */
  long sent() {
    return sent;
  }

  long unreadable() {
    return unreadable;
  }

  /** Lines that were too large to send. */
  long refused() {
    return refused;
  }

  private void sendBatch() {
    if (lineNumbers.isEmpty()) {
      return;
    }
    Sent receipt;
    try {
      receipt = client.produce(target.project(), target.stream(), batch.toByteArray());
    } catch (RequestException e) {
      String progress =
          "; of %s, the lines before %d were sent, those up to %d may have been, and the rest were not"
              .formatted(
                  InputFile.nameOf(path),
                  lineNumbers.get(0),
                  lineNumbers.get(lineNumbers.size() - 1));
      throw new CommandFailure(
          e.unreachable() ? Exit.UNREACHABLE : Exit.WRONG, e.getMessage() + progress);
    }
    for (Sent.Problem problem : receipt.problems()) {
      long number = lineNumbers.get((int) problem.line() - 1);
      if (!problem.sent()) {
        report(number, "not sent: " + problem.detail());
      } else if (shown < SHOWN_UNREADABLE) {
        shown++;
        report(number, "unreadable: " + reasons.getOrDefault(problem.line(), problem.detail()));
      }
    }
    sent += receipt.sent();
    unreadable += receipt.unreadable();
    refused += receipt.refused();
    batch.reset();
    lineNumbers.clear();
    reasons.clear();
  }

  private void report(long line, String what) {
    terminal.say(Terminal.oneLine(InputFile.nameOf(path) + ":" + line + ": " + what));
  }
}
