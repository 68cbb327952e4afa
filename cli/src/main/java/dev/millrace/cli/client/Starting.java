package dev.millrace.cli.client;

import dev.millrace.api.MillraceClient;
import dev.millrace.api.ProjectInfo;
import dev.millrace.cli.common.CommandFailure;
import dev.millrace.cli.terminal.Terminal;

/** Waits for a project to run. */
final class Starting {
  private Starting() {}

  /** Gives its status once it runs, and fails if it stops instead. */
  static ProjectInfo await(ProjectInfo first, MillraceClient client, Terminal terminal)
      throws InterruptedException {
    ProjectInfo status = first;
    if (status.state().equals("starting")) {
      terminal.say(
          status.name() + " is still starting. Ctrl-C stops this waiting, not the project.");
    }
    while (status.state().equals("starting")) {
      Thread.sleep(1_000);
      status = client.status(status.name());
    }
    if (!status.state().equals("running")) {
      String why = status.failure() == null ? "" : ": " + status.failure();
      throw CommandFailure.wrong(status.name() + " has " + status.state() + why);
    }
    return status;
  }
}
