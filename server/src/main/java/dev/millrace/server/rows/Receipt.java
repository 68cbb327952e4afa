package dev.millrace.server.rows;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.jspecify.annotations.Nullable;

/** Counts what becomes of one request's lines. The producer's thread reports here too. */
public final class Receipt {
  /** How many problems of each kind are listed. */
  private static final int LISTED = 100;

  /** What is wrong with a line. */
  public record LineProblem(long line, boolean sent, String detail) {}

  /** The answer to the request. {@code sent} includes the unreadable lines. */
  public record Summary(
      long sent, long unreadable, long refused, int heartbeats, List<LineProblem> problems) {}

  private final List<LineProblem> problems = new ArrayList<>();
  private long sent;
  private long unreadable;
  private long refused;
  private int heartbeats;
  private volatile @Nullable KafkaException failure;

  synchronized void unreadable(long line, String detail) {
    if (++unreadable <= LISTED) {
      problems.add(new LineProblem(line, true, detail));
    }
  }

  synchronized void refused(long line, String detail) {
    if (++refused <= LISTED) {
      problems.add(new LineProblem(line, false, detail));
    }
  }

  synchronized void line(long line, @Nullable Exception outcome) {
    if (outcome instanceof RecordTooLargeException) {
      refused(line, "the line is larger than the topic's max.message.bytes");
    } else if (succeeded(outcome)) {
      sent++;
    }
  }

  synchronized void heartbeat(@Nullable Exception outcome) {
    if (succeeded(outcome)) {
      heartbeats++;
    }
  }

  @Nullable KafkaException failure() {
    return failure;
  }

  synchronized Summary summary() {
    var inOrder = problems.stream().sorted(Comparator.comparingLong(LineProblem::line)).toList();
    return new Summary(sent, unreadable, refused, heartbeats, inOrder);
  }

  private boolean succeeded(@Nullable Exception outcome) {
    if (outcome != null && failure == null) {
      failure = outcome instanceof KafkaException known ? known : new KafkaException(outcome);
    }
    return outcome == null;
  }
}
