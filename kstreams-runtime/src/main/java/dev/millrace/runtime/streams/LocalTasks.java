package dev.millrace.runtime.streams;

import dev.millrace.engine.order.Position;
import dev.millrace.engine.time.Moment;
import dev.millrace.runtime.CutProgress;
import dev.millrace.runtime.Halt;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Between the tasks that run on this node and whoever steers them: orders in, committed facts out.
 */
public final class LocalTasks {
  /**
   * A task as of a commit.
   *
   * @param whole whether its state has all that it takes over from the revision before
   */
  record Facts(Position mark, boolean whole, @Nullable Moment frozenAt, @Nullable Halt halt) {}

  private record Place(int stage, int task) {}

  private final Map<Place, Facts> facts = new ConcurrentHashMap<>();
  private volatile boolean freezing;
  private volatile @Nullable Moment cut;

  /** Has every input partition freeze and, once {@code latest} is known, go on to there. */
  public void cutAt(@Nullable Moment latest) {
    freezing = true;
    cut = latest;
  }

  /** Of the tasks that are frozen or at the cut. */
  public List<CutProgress> progress() {
    Moment known = cut;
    List<CutProgress> progress = new ArrayList<>();
    facts.forEach(
        (place, task) -> {
          boolean arrived = known != null && task.mark().compareTo(known.start()) >= 0;
          if (arrived || task.frozenAt() != null) {
            progress.add(new CutProgress(place.stage(), place.task(), task.frozenAt(), arrived));
          }
        });
    return progress;
  }

  public Optional<Halt> halt() {
    return facts.values().stream().map(Facts::halt).filter(Objects::nonNull).findFirst();
  }

  /** Whether the task runs here with all its state. */
  public boolean has(int stage, int task) {
    Facts known = facts.get(new Place(stage, task));
    return known != null && known.whole();
  }

  boolean isFreezing() {
    return freezing;
  }

  @Nullable Moment cut() {
    return cut;
  }

  void post(int stage, int task, Facts committed) {
    facts.put(new Place(stage, task), committed);
  }

  void remove(int stage, int task) {
    facts.remove(new Place(stage, task));
  }
}
