package dev.millrace.server.status;

import dev.millrace.model.status.AdapterStatus;
import dev.millrace.runtime.report.ProjectStatus;
import dev.millrace.runtime.report.Share;
import dev.millrace.server.project.HostedProject;
import dev.millrace.server.settings.Secrets;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a project stands on one node.
 *
 * @param share of a project that no longer runs there, what it last was
 */
record NodeReport(
    String state,
    @Nullable String failure,
    int restarts,
    Share share,
    List<String> warnings,
    List<AdapterStatus> adapters) {
  static final String STARTING = "starting";
  static final String RUNNING = "running";
  static final String FAILED = "failed";
  static final String UNREACHABLE = "unreachable";

  static NodeReport of(HostedProject project) {
    HostedProject.Standing standing = project.standing();
    ProjectStatus counts = standing.counts();
    return new NodeReport(
        standing.state().name().toLowerCase(Locale.ROOT),
        standing.failure() == null ? null : Secrets.hide(standing.failure()),
        standing.restarts(),
        counts == null ? Share.NONE : counts.share(),
        Stream.concat(
                counts == null ? Stream.empty() : counts.warnings().stream(),
                project.adapters().outages().stream())
            .toList(),
        project.adapters().status());
  }

  static NodeReport without(String state, @Nullable String why) {
    return new NodeReport(state, why, 0, Share.NONE, List.of(), List.of());
  }

  boolean isActive() {
    return state.equals(RUNNING) || state.equals(STARTING);
  }
}
