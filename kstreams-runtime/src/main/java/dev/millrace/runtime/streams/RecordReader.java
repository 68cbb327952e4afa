package dev.millrace.runtime.streams;

import dev.millrace.connectors.UnreadableException;
import dev.millrace.connectors.field.RecordLayout;
import dev.millrace.connectors.record.RecordDecoder;
import dev.millrace.connectors.registry.SchemaRegistry;
import dev.millrace.engine.task.InputRecord;
import dev.millrace.engine.task.InputTask;
import dev.millrace.engine.task.TaskSetup;
import dev.millrace.model.Micros;
import dev.millrace.model.Row;
import dev.millrace.model.plan.Input;
import dev.millrace.runtime.KafkaMessages;
import dev.millrace.runtime.RecordHeaderNames;
import java.nio.charset.StandardCharsets;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.Objects;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/** Decides what each record of an input topic is: a row, a heartbeat, a tombstone or a fault. */
final class RecordReader implements InputRecord {
  private final InputTask task;
  private final RecordDecoder decoder;
  private final Input.Stamp stamp;
  private final int mostBytes;
  private final boolean stopsOnError;
  private long offset;
  private long time;
  private byte @Nullable [] payload;

  RecordReader(TaskSetup setup, InputTask task, SchemaRegistry registry) {
    this.task = task;
    Input input = setup.plan().program().inputs().get(setup.stageIndex());
    decoder =
        new RecordDecoder(
            RecordLayout.of(input, Objects.requireNonNull(setup.stage().feed()).columns()),
            registry);
    stamp = input.timing().stamp();
    stopsOnError = input.stopsOnError();
    mostBytes = setup.limits().recordBytes();
  }

  /**
   * Says why the record cannot be read, if that is to stop the project and {@code skip} is false.
   */
  @Nullable String read(ConsumerRecord<byte[], byte[]> record, boolean skip) {
    offset = record.offset();
    long millis = record.timestamp();
    time =
        millis < 0 || millis > Long.MAX_VALUE / Micros.PER_MILLI
            ? Long.MAX_VALUE
            : millis * Micros.PER_MILLI;
    byte[] value = record.value();
    payload = value;
    try {
      Header clock = record.headers().lastHeader(RecordHeaderNames.CLOCK);
      Header fault = record.headers().lastHeader(RecordHeaderNames.UNREADABLE);
      if (fault != null && fault.value() != null) {
        throw new UnreadableException(new String(fault.value(), StandardCharsets.UTF_8));
      }
      if (clock != null) {
        task.heartbeat(timeIn(clock), this);
      } else if (value == null && !decoder.takesTombstones()) {
        task.tombstone();
      } else {
        task.offer(row(record, value), this);
      }
    } catch (UnreadableException e) {
      if (stopsOnError && !skip) {
        return String.valueOf(e.getMessage());
      }
      task.unreadable(String.valueOf(e.getMessage()), this);
    }
    return null;
  }

  @Override
  public long offset() {
    return offset;
  }

  @Override
  public long time() {
    return time;
  }

  @Override
  public byte @Nullable [] payload() {
    return payload;
  }

  private Row row(ConsumerRecord<byte[], byte[]> record, byte @Nullable [] value)
      throws UnreadableException {
    if (value != null && value.length > mostBytes) {
      throw new UnreadableException(
          "the record has %d bytes, and the limit record-bytes is %d"
              .formatted(value.length, mostBytes));
    }
    Row row =
        value != null && decoder.readsOnlyValue()
            ? decoder.decode(value)
            : decoder.decode(KafkaMessages.of(record));
    if (stamp == Input.Stamp.RECORD || stamp == Input.Stamp.GIVEN) {
      Header given =
          stamp == Input.Stamp.GIVEN ? record.headers().lastHeader(RecordHeaderNames.TIME) : null;
      if (given == null && time == Long.MAX_VALUE) {
        throw new UnreadableException(
            "the record has no usable Kafka timestamp, and its stream has no TIMESTAMP COLUMN");
      }
      row.setTime(given == null ? time : timeIn(given));
    }
    return row;
  }

  private static long timeIn(Header header) throws UnreadableException {
    String text = header.value() == null ? "" : new String(header.value(), StandardCharsets.UTF_8);
    try {
      return Micros.of(Instant.parse(text));
    } catch (DateTimeException | ArithmeticException e) {
      throw new UnreadableException(
          "the header %s holds '%.60s', not an ISO 8601 time such as 2024-05-01T12:00:00Z"
              .formatted(header.key(), text));
    }
  }
}
