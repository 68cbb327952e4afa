package dev.millrace.api;

import java.util.List;

/**
 * What became of some JSON lines.
 *
 * @param sent lines now on the topic, the unreadable ones among them
 * @param unreadable lines that the project will put in its error stream
 * @param refused lines that are too large for the topic, and were not sent
 * @param heartbeats partitions that were sent one
 * @param problems the first of the unreadable and of the refused lines
 */
public record Sent(
    long sent, long unreadable, long refused, int heartbeats, List<Problem> problems) {
  /** What is wrong with a line, counted from 1 in the request. */
  public record Problem(long line, boolean sent, String detail) {}
}
