package dev.millrace.runtime.streams;

import dev.millrace.engine.task.Budget;
import dev.millrace.engine.task.ExchangeTask;
import dev.millrace.engine.task.TaskSetup;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** Hands the frames of an exchange partition to its task. */
record ExchangeIntake(ExchangeTask task) implements Intake {
  ExchangeIntake(TaskSetup setup) {
    this(new ExchangeTask(setup));
  }

  @Override
  public void read(List<ConsumerRecord<byte[], byte[]>> records, Budget budget) {
    for (ConsumerRecord<byte[], byte[]> record : records) {
      task.receive(record.value() == null ? new byte[0] : record.value());
    }
  }
}
