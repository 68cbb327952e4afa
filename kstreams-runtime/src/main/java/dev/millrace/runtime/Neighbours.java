package dev.millrace.runtime;

import dev.millrace.engine.snapshot.SnapshotException;
import dev.millrace.runtime.project.KafkaProject;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * The other nodes that run the same projects.
 *
 * @param self the HOST:PORT at which they reach this node, or null if they cannot
 * @param standbys how many of them keep a copy of each task's state
 */
public record Neighbours(@Nullable String self, int standbys, Caller caller) {
  public static final Neighbours NONE =
      new Neighbours(
          null,
          0,
          (address, request, patience) -> {
            throw new SnapshotException("part of the window is on the node " + address, true);
          });

  /** Takes a request to {@link KafkaProject#answer} on another node. */
  public interface Caller {
    /** Gives the answer, or throws {@link SnapshotException}. */
    byte[] call(String address, byte[] request, Duration patience) throws InterruptedException;
  }
}
