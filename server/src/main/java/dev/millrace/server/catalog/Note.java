package dev.millrace.server.catalog;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.millrace.planner.load.ProjectText;
import dev.millrace.runtime.Beginning;
import dev.millrace.runtime.CutProgress;
import dev.millrace.runtime.Halt;
import dev.millrace.runtime.RecordPlace;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the catalog says of a project after its creation. A redeploy is a {@link Change}, then the
 * {@link Progress} of each task towards the cut, and then a {@link Switch}. No node leads it, so
 * any may die at any point.
 */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
@JsonSubTypes({
  @JsonSubTypes.Type(value = Note.Change.class, name = "change"),
  @JsonSubTypes.Type(value = Note.Progress.class, name = "progress"),
  @JsonSubTypes.Type(value = Note.Switch.class, name = "switch"),
  @JsonSubTypes.Type(value = Note.Run.class, name = "run")
})
public sealed interface Note {
  /** Follows the application id and a slash in the record's key. Rivals never share a key. */
  String key();

  /**
   * Asks for another plan.
   *
   * @param base the revision that it is planned against
   * @param replaces the change of that revision which was under way, or empty
   * @param offsets where new inputs are first read
   * @param retired the stages that it does without
   * @param allowsLoss whether it may leave behind the rows that a removed adapter cannot write
   */
  record Change(
      String id,
      int base,
      String replaces,
      ProjectText text,
      String plan,
      List<RecordPlace> offsets,
      List<String> retired,
      boolean allowsLoss)
      implements Note {
    @Override
    public String key() {
      return "change/" + id;
    }
  }

  /** A task of a revision is frozen, or has arrived at the cut. */
  record Progress(int revision, CutProgress task) implements Note {
    @Override
    public String key() {
      return "progress/"
          + revision
          + "/"
          + task.stage()
          + "/"
          + task.task()
          + (task.arrived() ? "/arrived" : "/frozen");
    }
  }

  /**
   * Every task of {@code base} is at the cut, so the change takes effect. The first of a base
   * counts.
   */
  record Switch(String id, int base, String change, Beginning beginning) implements Note {
    @Override
    public String key() {
      return "switch/" + id;
    }
  }

  /**
   * Whether the project is to run.
   *
   * @param halt the record that has stopped it, if one has
   * @param skipped the latest records that {@code start --skip} has let pass
   */
  record Run(boolean stopped, @Nullable Halt halt, List<RecordPlace> skipped) implements Note {
    static final Run AT_FIRST = new Run(false, null, List.of());

    private static final int MOST_SKIPPED = 100;

    @Override
    public String key() {
      return "run";
    }

    public Run stop(@Nullable Halt cause) {
      return new Run(true, cause, skipped);
    }

    public Run start(boolean skip) {
      List<RecordPlace> places = new ArrayList<>(skipped);
      if (skip && halt != null) {
        places.add(0, halt.place());
      }
      return new Run(false, null, places.stream().limit(MOST_SKIPPED).toList());
    }
  }
}
