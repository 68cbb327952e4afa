package dev.millrace.cli.local;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.millrace.cli.common.CommandFailure;
import dev.millrace.cli.terminal.Heading;
import dev.millrace.cli.terminal.RowPrinter;
import dev.millrace.connectors.json.JsonEncoder;
import dev.millrace.engine.local.RunListener;
import dev.millrace.model.ErrorStream;
import dev.millrace.model.Row;
import dev.millrace.model.Schema;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.plan.Program;
import dev.millrace.model.text.Timestamps;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Prints the chosen streams of a run, and hands its errors to the report. Stages take turns a batch
 * at a time, so some rows are held back here to print those of different stages in order of time.
 */
final class RunOutput implements RunListener {
  private static final int HELD_BYTES = 2 << 20;

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Line(long time, Heading heading, byte[] json) {}

  private final List<Line> held = new ArrayList<>();
  private final Map<String, Printed> printed = new HashMap<>();
  private final RowPrinter printer;
  private final RunReport report;
  private long heldBytes;
  private long time;
  private byte[] timeText = spell(0);

  RunOutput(Program program, List<String> streams, RowPrinter printer, RunReport report) {
    this.printer = printer;
    this.report = report;
    for (String stream : streams) {
      Schema schema =
          stream.equals(ErrorStream.NAME) ? ErrorStream.SCHEMA : program.channel(stream).schema();
      printed.put(stream, new Printed(stream, schema));
    }
  }

  /** The output streams with these names in any case, or all of them for no names. */
  static List<String> choose(Program program, List<String> names) {
    List<String> all = new ArrayList<>();
    program.operators(Operator.Sink.class).forEach(sink -> all.add(sink.source().channel()));
    if (names.isEmpty()) {
      return all.stream().filter(stream -> !RunAdapters.isAdaptersOwn(program, stream)).toList();
    }
    all.add(ErrorStream.NAME);
    return names.stream()
        .map(
            name ->
                all.stream()
                    .filter(name::equalsIgnoreCase)
                    .findFirst()
                    .orElseThrow(
                        () ->
                            CommandFailure.wrong(
                                "the program has no output stream '%s'; it has %s"
                                    .formatted(name, String.join(", ", all)))))
        .distinct()
        .toList();
  }

  @Override
  public void row(String stream, Row row) {
    Printed chosen = printed.get(stream);
    if (chosen != null) {
      chosen.print(row);
    } else if (stream.equals(ErrorStream.NAME)) {
      report.error(row);
    }
  }

  /** Prints all that is held back. */
  void flush() {
    release(0);
    printer.flush();
  }

  private void release(int keptBytes) {
    held.sort(Comparator.comparingLong(Line::time));
    int released = 0;
    while (heldBytes > keptBytes) {
      Line line = held.get(released++);
      heldBytes -= line.json().length;
      printer.print(line.heading(), line.json());
    }
    held.subList(0, released).clear();
  }

  private static byte[] spell(long micros) {
    return (Timestamps.format(micros) + "\",\"row\":").getBytes(UTF_8);
  }

  private final class Printed {
    private final Heading heading;
    private final JsonEncoder encoder;
    private final byte[] opening;

    Printed(String stream, Schema schema) {
      heading = new Heading(stream, schema.columns());
      encoder = new JsonEncoder(schema);
      String name = new String(JsonStringEncoder.getInstance().quoteAsString(stream));
      opening = ("{\"stream\":\"" + name + "\",\"time\":\"").getBytes(UTF_8);
      printer.expect(heading);
    }

    void print(Row row) {
      if (row.time() != time) {
        time = row.time();
        timeText = spell(time);
      }
      byte[] values = encoder.encode(row);
      ByteBuffer line = ByteBuffer.allocate(opening.length + timeText.length + values.length + 1);
      line.put(opening).put(timeText).put(values).put((byte) '}');
      held.add(new Line(time, heading, line.array()));
      heldBytes += line.capacity();
      if (heldBytes > HELD_BYTES) {
        release(HELD_BYTES / 2);
      }
    }
  }
}
