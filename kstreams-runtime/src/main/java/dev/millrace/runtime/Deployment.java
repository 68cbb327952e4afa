package dev.millrace.runtime;

import dev.millrace.model.plan.Plan;
import dev.millrace.model.plan.Stage;
import java.time.Instant;

/**
 * One creation of a project.
 *
 * @param applicationId its consumer group, and with a hyphen the prefix of its internal topics;
 *     never used again, so that a project which is dropped and deployed anew starts clean
 */
public record Deployment(Plan plan, String applicationId, Instant deployedAt) {
  /** The name of a stage's exchange, which Kafka Streams puts the application id in front of. */
  public static String exchangeName(Stage stage) {
    return stage.id() + "-exchange";
  }

  public static String storeName(Stage stage) {
    return stage.id() + "-state";
  }

  /** The topic that a stage reads. */
  public String topicOf(int stageIndex) {
    Stage stage = plan.stages().get(stageIndex);
    return stage.feed() != null
        ? plan.program().inputs().get(stageIndex).topic()
        : applicationId + "-" + exchangeName(stage);
  }

  public String hintTopic() {
    return applicationId + "-hints";
  }
}
