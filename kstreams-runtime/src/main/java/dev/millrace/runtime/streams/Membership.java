package dev.millrace.runtime.streams;

import dev.millrace.runtime.Deployment;
import dev.millrace.runtime.KafkaCalls;
import dev.millrace.runtime.RuntimeSettings;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeClusterOptions;
import org.apache.kafka.clients.admin.ListTransactionsOptions;
import org.apache.kafka.clients.admin.TransactionListing;
import org.apache.kafka.clients.admin.TransactionState;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.GroupIdNotFoundException;

/** What a node asks Kafka, and does, about the other nodes of one project. */
final class Membership {
  private static final Pattern REVISION = Pattern.compile("r(\\d+)\\..*");
  private static final int BRIEF_MILLIS = 2_000;

  private final Deployment deployment;
  private final Admin admin;
  private final Pattern transactionalIds;

  Membership(Deployment deployment, Admin admin) {
    this.deployment = deployment;
    this.admin = admin;
    transactionalIds =
        Pattern.compile(Pattern.quote(deployment.applicationId()) + "-[0-9a-f-]{36}-\\d+");
  }

  /** A node's name in the consumer group, which shows the revision that it runs. */
  static String instanceId(Deployment deployment, RuntimeSettings settings) {
    return "r" + deployment.plan().revision() + "." + settings.nodeId();
  }

  /** Whether a node is still in the group with an earlier plan. A dead one is, for a session. */
  boolean hasEarlierRevision() {
    String group = deployment.applicationId();
    try {
      return KafkaCalls.await(admin.describeConsumerGroups(List.of(group)).all()).values().stream()
          .flatMap(description -> description.members().stream())
          .map(member -> REVISION.matcher(member.groupInstanceId().orElse("")))
          .anyMatch(
              id -> id.matches() && Integer.parseInt(id.group(1)) < deployment.plan().revision());
    } catch (GroupIdNotFoundException none) {
      return false;
    }
  }

  /**
   * Aborts the project's transactions that have timed out. The tasks of a dead node cannot start
   * elsewhere before that, and a broker by default looks for them only every 10 s.
   */
  void abortOverdueTransactions(Duration timeout) {
    var overdue =
        new ListTransactionsOptions()
            .filterStates(List.of(TransactionState.ONGOING))
            .filterOnDuration(timeout.toMillis())
            .timeoutMs(BRIEF_MILLIS);
    List<String> ids =
        KafkaCalls.await(admin.listTransactions(overdue).all()).stream()
            .map(TransactionListing::transactionalId)
            .filter(transactionalIds.asMatchPredicate())
            .toList();
    if (!ids.isEmpty()) {
      KafkaCalls.await(admin.fenceProducers(ids).all());
    }
  }

  boolean kafkaAnswers() {
    try {
      KafkaCalls.await(
          admin.describeCluster(new DescribeClusterOptions().timeoutMs(BRIEF_MILLIS)).clusterId());
      return true;
    } catch (KafkaException e) {
      return false;
    }
  }
}
