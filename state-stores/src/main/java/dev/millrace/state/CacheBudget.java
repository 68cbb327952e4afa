package dev.millrace.state;

/** The heap that the caches of all tasks in a process share. */
public final class CacheBudget {
  public CacheBudget(long bytes) {}
}
