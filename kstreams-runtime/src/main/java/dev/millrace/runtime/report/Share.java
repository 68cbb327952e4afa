package dev.millrace.runtime.report;

import dev.millrace.model.status.Diagnosis;
import java.util.List;

/** What one node has of a project. */
public record Share(List<TaskFigures> tasks, int standbyTasks, List<Diagnosis.Restore> restoring) {
  public static final Share NONE = new Share(List.of(), 0, List.of());
}
