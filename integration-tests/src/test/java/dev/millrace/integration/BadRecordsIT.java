package dev.millrace.integration;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.runtime.KafkaCalls;
import dev.millrace.runtime.report.ProjectStatus;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What cannot be used goes to the error stream, and stops nothing. */
class BadRecordsIT {
  private final TestKafka kafka = TestKafka.shared();

  @TempDir Path folder;

  @Test
  void badRecordsKeepTheirBytesAndAreCountedWhileTheirNeighboursPass() throws InterruptedException {
    String program =
        """
        CREATE INPUT STREAM S SCHEMA (ts TIMESTAMP, n INTEGER, unused INTEGER)
          PROPERTIES TIMESTAMP COLUMN = ts, OUT OF ORDER DELAY = 0 SECONDS, MAXIMUM DELAY = 0 SECONDS;
        INSERT INTO Out SELECT SUM(n) AS total FROM S;
        """;
    byte[] notJson = {'n', 'o', 0, (byte) 0xFF};
    byte[] wrongType = "{\"ts\":9000,\"n\":100,\"unused\":\"many\"}".getBytes(UTF_8);
    byte[] late = "{\"ts\":1,\"n\":100}".getBytes(UTF_8);
    byte[] ahead = "{\"ts\":\"2200-01-01T00:00:00Z\",\"n\":100}".getBytes(UTF_8);
    try (TestProject project = new TestProject(program, folder)) {
      project.start();
      String topic = project.inputTopic();
      try (Sender sender = kafka.sender()) {
        long time = 1_000;
        for (byte[] bad : Arrays.asList(notJson, wrongType, late, ahead, null)) {
          sender.send(topic, 1, "{\"ts\":" + time++ + ",\"n\":1}");
          sender.send(new ProducerRecord<>(topic, 1, null, bad));
        }
        sender.send(topic, 1, "{\"ts\":" + time + ",\"n\":1}");
      }
      project.settle();

      assertThat(kafka.committed(project.outputTopic("Out")))
          .extracting(row -> row.get("total").asInt())
          .containsExactly(1, 2, 3, 4, 5, 6);
      List<JsonNode> errors = kafka.committed(project.errorTopic());
      assertThat(errors)
          .extracting(text("source"), text("reason"), text("payload"))
          .containsExactly(
              tuple("S", "unreadable", base64(notJson)),
              tuple("S", "unreadable", base64(wrongType)),
              tuple("S", "late", base64(late)),
              tuple("S", "ahead", base64(ahead)));
      assertThat(errors.get(1).get("detail").asText()).contains("unused", "many");
      ProjectStatus status = project.status();
      assertThat(status.rejected())
          .containsAllEntriesOf(Map.of("unreadable", 2L, "late", 1L, "ahead", 1L));
      assertThat(status.inputs())
          .extracting(input -> List.of(input.read(), input.rejected(), input.tombstones()))
          .containsExactly(List.of(11L, 4L, 1L));
    }
  }

  @Test
  void aRowTooLargeForItsTopicGoesToTheErrorStream() throws InterruptedException {
    String output = TestKafka.uniqueName("small");
    NewTopic small =
        new NewTopic(output, 1, (short) 1).configs(Map.of("max.message.bytes", "10000"));
    KafkaCalls.await(kafka.admin().createTopics(List.of(small)).all());
    String program =
        """
        CREATE INPUT STREAM S SCHEMA (text STRING);
        CREATE OUTPUT STREAM Out PROPERTIES TOPIC = '%s' AS SELECT text FROM S;
        """;
    try (TestProject project = new TestProject(program.formatted(output), folder)) {
      try (Sender sender = kafka.sender()) {
        // The middling rows fit one by one, but not together in a batch.
        for (int length : new int[] {1, 6_000, 20_000, 6_001, 6_002, 2}) {
          sender.send(project.inputTopic(), 0, "{\"text\":\"" + "x".repeat(length) + "\"}");
        }
      }
      project.start();

      assertThat(kafka.committed(output))
          .extracting(row -> row.get("text").asText().length())
          .containsExactly(1, 6_000, 6_001, 6_002, 2);
      List<JsonNode> errors = kafka.committed(project.errorTopic());
      assertThat(errors).extracting(text("reason")).containsExactly("limit");
      assertThat(errors.get(0).get("detail").asText()).contains(output, "max.message.bytes");
      assertThat(project.status().rejected()).containsEntry("limit", 1L);
    }
  }

  private static Function<JsonNode, String> text(String field) {
    return row -> row.get(field).asText();
  }

  private static String base64(byte[] bytes) {
    return Base64.getEncoder().encodeToString(bytes);
  }
}
