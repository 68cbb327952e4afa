package dev.millrace.api.environment;

import dev.millrace.api.DeployRequest;
import dev.millrace.api.Deployed;
import dev.millrace.api.MillraceClient;
import dev.millrace.api.ProjectInfo;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Runs projects on a cluster. */
final class RemoteHost implements Host {
  private final MillraceClient client;
  private final Set<Subscription> subscriptions = ConcurrentHashMap.newKeySet();

  RemoteHost(MillraceClient client) {
    this.client = client;
  }

  @Override
  public Project deploy(String name, DeployRequest request) {
    if (request.options().dryRun()) {
      throw new IllegalArgumentException("a dry run starts no project; use MillraceClient.deploy");
    }
    Deployed deployed = RemoteProject.compiling(() -> client.deploy(name, request));
    ProjectInfo status = Objects.requireNonNull(deployed.status());
    return new RemoteProject(client, status, deployed.warnings(), subscriptions);
  }

  @Override
  public Project find(String name) {
    return new RemoteProject(client, client.describe(name), List.of(), subscriptions);
  }

  @Override
  public void close() {
    subscriptions.forEach(Subscription::close);
  }
}
