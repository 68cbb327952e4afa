package dev.millrace.server.project;

import dev.millrace.engine.snapshot.SnapshotException;
import dev.millrace.runtime.Neighbours;
import dev.millrace.runtime.reads.ReadRequest;
import dev.millrace.server.peers.Peers;
import dev.millrace.server.problem.Problem;

/**
 * Carries the reads of snapshot queries between nodes. Whatever goes wrong there may be tried
 * again.
 */
public final class RemoteReads {
  private static final String SUBJECT = "read";

  private RemoteReads() {}

  public static Neighbours neighbours(Peers peers, int standbys) {
    return new Neighbours(
        peers.self(),
        standbys,
        (address, request, patience) -> {
          try {
            return peers.call(address, SUBJECT, request, patience);
          } catch (Problem e) {
            throw new SnapshotException(String.valueOf(e.getMessage()), true);
          }
        });
  }

  public static void serve(Peers peers, Supervisor supervisor) {
    peers.handle(
        SUBJECT,
        bytes -> {
          try {
            ReadRequest request = ReadRequest.read(bytes);
            return supervisor.hosted().stream()
                .filter(project -> project.entry().applicationId().equals(request.applicationId()))
                .findFirst()
                .orElseThrow(
                    () -> new SnapshotException("a node has not heard of the project yet", true))
                .answer(request);
          } catch (SnapshotException e) {
            throw new Problem(Problem.Kind.UNAVAILABLE, String.valueOf(e.getMessage()));
          }
        });
  }
}
