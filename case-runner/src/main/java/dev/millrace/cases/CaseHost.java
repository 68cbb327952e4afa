package dev.millrace.cases;

import dev.millrace.model.plan.Plan;

/** Where the plans of cases run. */
public interface CaseHost extends AutoCloseable {
  /** How many ways a plan is split. */
  int partitions();

  /** Decides which partitions the rows go to. */
  long seed();

  /** How many cases it runs at a time. */
  int capacity();

  /** The millisecond that rows with any earlier timestamp are published at. */
  long earliestMillis();

  CaseRun open(Plan plan);

  @Override
  void close();
}
