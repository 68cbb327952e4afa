package dev.millrace.server.project;

import dev.millrace.server.problem.Problem;
import dev.millrace.server.settings.Settings;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * How to deploy a program.
 *
 * @param partitions null for the node's default
 * @param latest whether to skip all that the input topics hold
 * @param since if not, the Kafka timestamp of the first records to read, or null to read all
 */
public record DeployOptions(
    @Nullable Integer partitions,
    boolean latest,
    @Nullable Instant since,
    boolean dryRun,
    boolean append,
    boolean allowStateLoss) {
  public DeployOptions {
    if (partitions != null && (partitions < 1 || partitions > Settings.MOST_PARTITIONS)) {
      throw new Problem(
          Problem.Kind.WRONG,
          "partitions is %d, but must be from 1 to %d"
              .formatted(partitions, Settings.MOST_PARTITIONS));
    }
  }
}
