package dev.millrace.runtime;

import dev.millrace.model.plan.Plan;
import dev.millrace.model.plan.Stage;
import java.time.Instant;
import java.util.List;

/**
 * One creation of a project.
 *
 * @param plan of its present revision
 * @param applicationId its consumer group, and with a hyphen the prefix of its internal topics;
 *     never used again, so that a project which is dropped and deployed anew starts clean
 * @param skipped the records that ON ERROR STOP is to let pass into the error stream
 */
public record Deployment(
    Plan plan,
    String applicationId,
    Instant deployedAt,
    Beginning beginning,
    List<RecordPlace> skipped) {
  /** A project that has never been changed. */
  public Deployment(Plan plan, String applicationId, Instant deployedAt) {
    this(plan, applicationId, deployedAt, Beginning.FIRST, List.of());
  }

  /** The topics that a stage may have. */
  public List<String> internalTopics(String stageId) {
    return List.of(applicationId + "-" + stageId + "-exchange", changelog(stageId));
  }

  public String changelog(String stageId) {
    return applicationId + "-" + stageId + "-state-changelog";
  }

  /** How the names of the topics begin that hand rows over to a revision. */
  public String parcelPrefix(int revision) {
    return applicationId + "-parcels-" + revision + "-";
  }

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
