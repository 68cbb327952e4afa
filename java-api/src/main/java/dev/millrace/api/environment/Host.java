package dev.millrace.api.environment;

import dev.millrace.api.DeployRequest;

/** What runs the projects of an environment. */
interface Host {
  Project deploy(String name, DeployRequest request);

  Project find(String name);

  void close();
}
