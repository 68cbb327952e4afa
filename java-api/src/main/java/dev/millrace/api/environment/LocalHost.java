package dev.millrace.api.environment;

import dev.millrace.api.DeployRequest;
import dev.millrace.planner.Compiled;
import dev.millrace.planner.Compiler;
import dev.millrace.planner.declare.Target;
import dev.millrace.planner.load.ProjectText;
import java.time.Clock;
import java.util.LinkedHashMap;
import java.util.Map;

/** Runs projects in this process. */
final class LocalHost implements Host {
  private record Running(ProjectText text, LocalProject project) {}

  private final Clock clock;
  private final Map<String, String> databases;
  private final Map<String, Running> running = new LinkedHashMap<>();

  LocalHost(Clock clock, Map<String, String> databases) {
    this.databases = Map.copyOf(databases);
    this.clock = clock;
  }

  @Override
  public synchronized Project deploy(String name, DeployRequest request) {
    ProjectText text = new ProjectText(name, request.main(), request.files(), request.parameters());
    Running old = running.get(name);
    if (old != null && !old.project().isDropped()) {
      if (!old.text().equals(text)) {
        throw new IllegalStateException(
            "%s runs another text, and a local project cannot change; drop it first"
                .formatted(name));
      }
      return old.project();
    }
    Compiled compiled = Compiler.compile(text, Target.FILES);
    LocalProject project = new LocalProject(name, compiled, clock, databases);
    running.put(name, new Running(text, project));
    return project;
  }

  @Override
  public Project find(String name) {
    throw new IllegalArgumentException("no project '" + name + "' runs in this environment");
  }

  @Override
  public synchronized void close() {
    running.values().forEach(each -> each.project().drop());
    running.clear();
  }
}
