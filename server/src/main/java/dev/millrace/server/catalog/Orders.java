package dev.millrace.server.catalog;

import dev.millrace.engine.time.Moment;
import dev.millrace.model.plan.Plan;
import dev.millrace.model.plan.Stage;
import dev.millrace.runtime.Beginning;
import dev.millrace.runtime.CutProgress;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the catalog asks of the nodes for one project. Every node draws the same from the same log.
 *
 * @param entry with the text and the plan of the present revision
 * @param retired the stages that only the revision before had
 * @param pending the redeploy that is under way
 * @param progress of the present revision's tasks towards its cut
 * @param obsolete the notes that no longer say anything
 */
public record Orders(
    Entry entry,
    int revision,
    Beginning beginning,
    List<String> retired,
    Note.@Nullable Change pending,
    Set<CutProgress> progress,
    Note.Run run,
    List<Note> obsolete) {
  /** The notes are in the order of the log. */
  static Orders of(Entry created, Collection<Note> notes) {
    Map<String, Note.Change> changes = new LinkedHashMap<>();
    only(Note.Change.class, notes).forEach(change -> changes.put(change.id(), change));
    Note.Switch latest = null;
    for (Note.Switch each : only(Note.Switch.class, notes)) {
      if (changes.containsKey(each.change()) && (latest == null || each.base() > latest.base())) {
        latest = each;
      }
    }
    Note.Change live = latest == null ? null : changes.get(latest.change());
    int revision = latest == null ? 1 : latest.base() + 1;
    Note.Change pending = null;
    List<Note> obsolete = new ArrayList<>(only(Note.Switch.class, notes));
    obsolete.remove(latest);
    for (Note.Change change : changes.values()) {
      if (change.base() == revision
          && change.replaces().equals(pending == null ? "" : pending.id())) {
        pending = change;
      } else if (change.base() < revision && (live == null || !change.id().equals(live.id()))) {
        obsolete.add(change);
      }
    }
    Set<CutProgress> progress = new HashSet<>();
    for (Note.Progress each : only(Note.Progress.class, notes)) {
      if (each.revision() == revision) {
        progress.add(each.task());
      } else if (each.revision() < revision) {
        obsolete.add(each);
      }
    }
    return new Orders(
        live == null ? created : created.revised(live.text(), live.plan()),
        revision,
        latest == null ? Beginning.FIRST : latest.beginning(),
        live == null ? List.of() : live.retired(),
        pending,
        progress,
        only(Note.Run.class, notes).stream().findAny().orElse(Note.Run.AT_FIRST),
        obsolete);
  }

  /** A redeploy that is under way is finished first. */
  public boolean isStopped() {
    return run.stopped() && pending == null;
  }

  /** The cut, once every input partition of the plan is frozen. */
  public @Nullable Moment cut(Plan plan) {
    List<CutProgress> frozen = progress.stream().filter(task -> task.frozenAt() != null).toList();
    long partitions =
        frozen.stream().map(task -> List.of(task.stage(), task.task())).distinct().count();
    if (partitions
        < plan.stages().stream()
            .filter(stage -> stage.feed() != null)
            .mapToInt(Stage::tasks)
            .sum()) {
      return null;
    }
    return frozen.stream()
        .map(task -> Objects.requireNonNull(task.frozenAt()))
        .max(Comparator.naturalOrder())
        .orElseThrow();
  }

  /** How many tasks of the plan have yet to arrive at the cut. */
  public long awaited(Plan plan) {
    return plan.stages().stream().mapToInt(Stage::tasks).sum()
        - progress.stream().filter(CutProgress::arrived).count();
  }

  private static <T extends Note> List<T> only(Class<T> kind, Collection<Note> notes) {
    return notes.stream().filter(kind::isInstance).map(kind::cast).toList();
  }
}
