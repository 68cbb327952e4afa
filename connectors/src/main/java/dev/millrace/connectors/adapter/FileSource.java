package dev.millrace.connectors.adapter;

import dev.millrace.connectors.field.RecordLayout;
import dev.millrace.connectors.file.FileException;
import dev.millrace.connectors.file.FileOptions;
import dev.millrace.connectors.file.FileRecord;
import dev.millrace.connectors.file.FileRows;
import dev.millrace.model.Micros;
import dev.millrace.model.Row;
import dev.millrace.model.adapter.AdapterSetup;
import dev.millrace.model.adapter.Incoming;
import dev.millrace.model.adapter.RefusedByTargetException;
import dev.millrace.model.adapter.RowReader;
import dev.millrace.model.plan.Input;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The {@code file} input adapter. Its position is {@code passes:records}, both counted from 0. */
final class FileSource implements RowReader {
  /** After a longer stall the pace starts afresh, rather than with a burst. */
  private static final long LONGEST_CATCH_UP = Duration.ofSeconds(1).toNanos();

  private final Path path;
  private final FileOptions options;
  private final RecordLayout layout;
  private final Surroundings host;
  private final long passes;
  private final double nanosPerRow;

  /** The column that gets the current time, or -1. */
  private final int stamped;

  private FileRows rows;
  private long pass;
  private long records;
  private boolean ended;
  private long paceStart = System.nanoTime();
  private long paced;
  private long lastStamp;

  FileSource(AdapterSetup setup, Input input, Surroundings host, @Nullable String position)
      throws IOException {
    this.host = host;
    path = Path.of(setup.require("PATH"));
    options = options(setup);
    passes = Long.parseLong(setup.get("LOOP COUNT", "1"));
    nanosPerRow = 1e9 / Double.parseDouble(setup.get("RATE", "Infinity"));
    RecordLayout own = RecordLayout.of(input);
    stamped = setup.isTrue("USE CURRENT TIMESTAMP", false) ? own.timeColumn() : -1;
    // A time that is replaced may be NULL in the file.
    layout =
        stamped < 0 || own.timeFormat() != null
            ? own
            : new RecordLayout(
                own.schema(), own.usedColumns(), -1, null, own.format(), own.origins());
    rows = open(host.notes());
    try {
      skipTo(position == null ? "0:0" : position);
    } catch (IOException e) {
      rows.close();
      throw e;
    }
  }

  static FileOptions options(AdapterSetup setup) throws IOException {
    FileOptions options = FileOptions.DEFAULT;
    for (String name : FileOptions.NAMES) {
      String property = name.toUpperCase(Locale.ROOT).replace('-', ' ');
      String value = setup.get(name.equals("null") ? "NULL TEXT" : property);
      try {
        options = value == null ? options : options.with(name, value);
      } catch (IllegalArgumentException e) {
        throw new RefusedByTargetException(String.valueOf(e.getMessage()), e);
      }
    }
    return options;
  }

  @Override
  public @Nullable Incoming next(Duration patience) throws IOException, InterruptedException {
    if (ended || !awaitTurn(patience)) {
      return null;
    }
    FileRecord record = read();
    if (record == null && records > 0 && (passes == 0 || pass + 1 < passes)) {
      rows.close();
      rows = open(note -> {});
      pass++;
      records = 0;
      record = read();
    }
    if (record == null) {
      ended = true;
      return null;
    }
    records++;
    paced++;
    String place = path.getFileName() + ":" + record.line();
    Row row = record.row();
    if (row == null) {
      return new Incoming.Unreadable(place, String.valueOf(record.problem()), record.bytes());
    }
    if (stamped >= 0) {
      lastStamp = Math.max(lastStamp, Micros.of(Instant.now()));
      row.setLong(stamped, lastStamp);
      row.setTime(lastStamp);
    }
    return new Incoming.Values(place, row, record.bytes());
  }

  @Override
  public boolean hasEnded() {
    return ended;
  }

  @Override
  public String position() {
    return pass + ":" + records;
  }

  @Override
  public void close() throws IOException {
    rows.close();
  }

  private void skipTo(String position) throws IOException {
    int colon = position.indexOf(':');
    pass = Long.parseLong(position.substring(0, colon));
    long wanted = Long.parseLong(position.substring(colon + 1));
    for (; records < wanted; records++) {
      if (read() == null) {
        throw new RefusedByTargetException(
            "%s has %d records, and %d had been read from it; put the file back as it was, or give the adapter a new name to start again"
                .formatted(path, records, wanted));
      }
    }
    paceStart = System.nanoTime();
  }

  private boolean awaitTurn(Duration patience) throws InterruptedException {
    if (nanosPerRow == 0) {
      return true;
    }
    long wait = (long) (paced * nanosPerRow) - (System.nanoTime() - paceStart);
    if (wait < -LONGEST_CATCH_UP) {
      paceStart = System.nanoTime();
      paced = 0;
    }
    TimeUnit.NANOSECONDS.sleep(Math.min(wait, patience.toNanos()));
    return wait <= patience.toNanos();
  }

  private FileRows open(Consumer<String> notes) throws IOException {
    if (Files.isDirectory(path)) {
      throw new RefusedByTargetException(path + " is a folder; name a file");
    }
    InputStream bytes = Files.newInputStream(path);
    try {
      return FileRows.open(
          bytes,
          path.toString(),
          layout,
          options,
          host.recordBytes(),
          note -> notes.accept(path.getFileName() + ": " + note));
    } catch (IOException e) {
      bytes.close();
      throw e instanceof FileException ambiguous ? refusal(ambiguous) : e;
    }
  }

  private @Nullable FileRecord read() throws IOException {
    try {
      return rows.next();
    } catch (FileException e) {
      throw refusal(e);
    }
  }

  private IOException refusal(FileException e) {
    String message = String.valueOf(e.getMessage());
    String help =
        message.contains("--")
            ? " (an adapter takes such an option as a property: --date-order dmy is DATE ORDER = 'dmy')"
            : "";
    return new RefusedByTargetException(path + ": " + message + help, e);
  }
}
