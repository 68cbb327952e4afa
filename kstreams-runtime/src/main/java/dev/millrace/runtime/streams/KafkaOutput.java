package dev.millrace.runtime.streams;

import dev.millrace.connectors.json.JsonEncoder;
import dev.millrace.connectors.record.RecordEncoder;
import dev.millrace.engine.task.TaskOutput;
import dev.millrace.model.ErrorStream;
import dev.millrace.model.Micros;
import dev.millrace.model.Row;
import dev.millrace.model.Schema;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.plan.Program;
import java.util.List;
import java.util.stream.IntStream;

/** Sends a task's frames, rows and errors in its transaction. */
final class KafkaOutput implements TaskOutput {
  private final Shared shared;
  private final Program program;
  private final int task;
  private final TransactionWriter writer;
  private final List<String> topicOfStage;
  private final Writer errors;

  KafkaOutput(Shared shared, int task, TransactionWriter writer) {
    this.shared = shared;
    this.program = shared.deployment().plan().program();
    this.task = task;
    this.writer = writer;
    int stages = shared.deployment().plan().stages().size();
    topicOfStage = IntStream.range(0, stages).mapToObj(shared.deployment()::topicOf).toList();
    errors =
        writer(
            program.errorTopic(),
            ErrorStream.SCHEMA,
            new JsonEncoder(ErrorStream.SCHEMA)::encode,
            List.of(),
            -1);
  }

  @Override
  public void frame(int stage, int receiver, byte[] frame) {
    writer.send(topicOfStage.get(stage), receiver, System.currentTimeMillis(), null, frame);
  }

  @Override
  public Writer writer(Operator.Sink sink) {
    Schema schema = program.channel(sink.source().channel()).schema();
    RecordEncoder values =
        RecordEncoder.of(
            sink.format(),
            sink.source().channel(),
            schema,
            sink.topic(),
            shared.settings().registry());
    return writer(sink.topic(), schema, values, sink.key(), sink.tombstoneColumn());
  }

  @Override
  public void error(Row row) {
    String refusal = errors.write(row);
    if (refusal == null) {
      return;
    }
    // Its position still leads to the record in its input topic.
    Row bare = ErrorStream.withoutPayload(row, refusal);
    bare.setTime(System.currentTimeMillis() * Micros.PER_MILLI);
    if (errors.write(bare) != null) {
      throw new IllegalStateException("the error stream cannot be written: " + refusal);
    }
  }

  private Writer writer(
      String topic, Schema schema, RecordEncoder values, List<Integer> key, int tombstoneColumn) {
    return new TopicWriter(
        shared.topics().get(topic),
        schema,
        values,
        key,
        tombstoneColumn,
        task,
        writer,
        shared.reports());
  }
}
