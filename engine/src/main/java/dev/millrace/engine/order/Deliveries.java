package dev.millrace.engine.order;

/** The rows that are on their way into a task, in order of position. */
public interface Deliveries {
  /** Nothing before this position is still to be delivered. */
  Position front();

  /** Whether a row waits at the {@link #front()}. */
  boolean isReady();

  /** Hands the row at the front to its readers, with {@code at} set to its position. */
  void deliver(Position at);

  /** Stores what still waits. */
  void save();
}
