package dev.millrace.engine.order;

/** Something that will act at a position, and takes its place in a {@link Ranking} by it. */
public abstract class Contender {
  /** Where it acts next, or the earliest place where it still might. */
  protected final Position front = new Position();

  int place;

  public final Position front() {
    return front;
  }

  /** Whether it can act now. Of two with the same front, one that can goes first. */
  protected abstract boolean isReady();
}
