package dev.millrace.server.rows;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.connectors.UnreadableException;
import dev.millrace.connectors.UnwritableException;
import dev.millrace.connectors.file.LineReader;
import dev.millrace.connectors.record.InputEncoder;
import dev.millrace.connectors.record.Message;
import dev.millrace.connectors.registry.RegistryException;
import dev.millrace.connectors.registry.SchemaRegistry;
import dev.millrace.model.Micros;
import dev.millrace.model.plan.Input;
import dev.millrace.model.plan.RecordFormat;
import dev.millrace.runtime.KafkaMessages;
import dev.millrace.runtime.ProjectTopics;
import dev.millrace.runtime.RecordHeaderNames;
import dev.millrace.server.kafka.KafkaClients;
import dev.millrace.server.problem.Problem;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.time.Instant;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;

/**
 * Sends JSON lines to input topics, in their formats; JSON goes byte for byte. An unreadable line
 * is sent too: the error stream is where a project keeps such records, whichever client wrote them.
 *
 * <p>Lines without a key all go to the first partition. Only that keeps them in the order written,
 * which decides what is late and how rows with equal timestamps follow each other.
 */
public final class RowSender implements AutoCloseable {
  private final KafkaClients kafka;
  private final int recordBytes;
  private final SchemaRegistry registry;
  private final Producer<byte[], byte[]> producer;

  public RowSender(KafkaClients kafka, int recordBytes, SchemaRegistry registry) {
    this.registry = registry;
    this.kafka = kafka;
    this.recordBytes = recordBytes;
    producer = kafka.producer(ProjectTopics.batchBytes(recordBytes), "none");
  }

  /** Sends the lines, then a heartbeat to each partition if there is a time for one. */
  public Receipt.Summary send(Input input, InputStream jsonLines, @Nullable Instant clock)
      throws IOException {
    if (clock != null) {
      checkClock(input, clock);
    }
    Receipt receipt = new Receipt();
    sendLines(input, new LineReader(jsonLines, recordBytes), receipt);
    producer.flush();
    // A heartbeat must not overtake rows that failed, or they would be late when sent again.
    if (clock != null && receipt.failure() == null) {
      int partitions = producer.partitionsFor(input.topic()).size();
      for (int partition = 0; partition < partitions; partition++) {
        var record = new ProducerRecord<byte[], byte[]>(input.topic(), partition, null, null);
        record.headers().add(RecordHeaderNames.CLOCK, clock.toString().getBytes(UTF_8));
        var unused = producer.send(record, (written, failure) -> receipt.heartbeat(failure));
      }
      producer.flush();
    }
    var failure = receipt.failure();
    if (failure != null) {
      Problem why = kafka.explain(failure);
      String done = "; Kafka confirmed " + receipt.summary().sent() + " of this request's lines";
      throw new Problem(why.kind(), why.getMessage() + done, failure);
    }
    return receipt.summary();
  }

  public SchemaRegistry registry() {
    return registry;
  }

  @Override
  public void close() {
    producer.close(Duration.ofSeconds(2));
  }

  private void sendLines(Input input, LineReader lines, Receipt receipt) throws IOException {
    LineReader.Line line = lines.next();
    if (line == null) {
      return;
    }
    InputEncoder encoder = encoder(input);
    for (; line != null && receipt.failure() == null; line = lines.next()) {
      long number = line.number();
      if (line.bytes() == null) {
        receipt.refused(number, LineReader.tooLong(recordBytes));
        continue;
      }
      Message message = Message.of(line.bytes());
      try {
        message = encoder.encode(line.bytes());
      } catch (UnwritableException e) {
        receipt.refused(number, String.valueOf(e.getMessage()));
        continue;
      } catch (UnreadableException e) {
        // Nearly any line is CSV of some kind, and this one must not pass for a row.
        if (input.format() == RecordFormat.CSV) {
          receipt.refused(number, String.valueOf(e.getMessage()));
          continue;
        }
        receipt.unreadable(number, String.valueOf(e.getMessage()));
      }
      var record = KafkaMessages.toRecord(input.topic(), message);
      var unused = producer.send(record, (written, failure) -> receipt.line(number, failure));
    }
  }

  private InputEncoder encoder(Input input) {
    try {
      return new InputEncoder(input, registry);
    } catch (UnwritableException e) {
      throw new Problem(Problem.Kind.WRONG, String.valueOf(e.getMessage()), e);
    } catch (RegistryException e) {
      throw new Problem(Problem.Kind.UNAVAILABLE, String.valueOf(e.getMessage()), e);
    }
  }

  private static void checkClock(Input input, Instant clock) {
    if (input.timing().stamp() == Input.Stamp.NONE) {
      throw new Problem(
          Problem.Kind.WRONG, input.name() + " is a REFERENCE stream, which never moves the clock");
    }
    if (Micros.of(clock) > Micros.plus(Micros.of(Instant.now()), input.timing().maximumAhead())) {
      throw new Problem(
          Problem.Kind.WRONG,
          "the clock %s is further in the future than the MAXIMUM AHEAD of %s allows"
              .formatted(clock, input.name()));
    }
  }
}
