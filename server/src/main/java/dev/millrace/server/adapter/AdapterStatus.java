package dev.millrace.server.adapter;

import org.jspecify.annotations.Nullable;

/**
 * How an adapter stands, as one node sees it.
 *
 * @param rows read or written since this node took it over
 * @param lag offsets that an output adapter has yet to read
 * @param failure why it is waiting or has failed
 */
public record AdapterStatus(
    String name,
    String type,
    String direction,
    String stream,
    State state,
    String node,
    long rows,
    long lag,
    @Nullable String failure) {

  /** What it is doing. */
  public enum State {
    /** Another node has it, or none yet. */
    STANDBY,
    STARTING,
    RUNNING,
    /** What it talks to is out of reach, and is being tried again. */
    WAITING,
    /** It has been refused, and goes on once the cause is mended. */
    FAILED,
    /** Its input has ended. */
    FINISHED
  }
}
