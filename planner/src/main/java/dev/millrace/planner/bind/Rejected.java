package dev.millrace.planner.bind;

/** Abandons the analysis of one part of a program. What is wrong has been reported already. */
public final class Rejected extends RuntimeException {
  private static final long serialVersionUID = 1;

  public Rejected() {
    super(null, null, false, false);
  }
}
