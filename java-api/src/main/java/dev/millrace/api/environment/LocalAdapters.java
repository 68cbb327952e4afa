package dev.millrace.api.environment;

import dev.millrace.connectors.adapter.Attachment;
import dev.millrace.connectors.adapter.LocalInputs;
import dev.millrace.connectors.adapter.LocalOutputs;
import dev.millrace.connectors.adapter.Surroundings;
import dev.millrace.connectors.jdbc.JdbcDatabases;
import dev.millrace.connectors.jdbc.Service;
import dev.millrace.connectors.registry.SchemaRegistry;
import dev.millrace.engine.local.LocalRun;
import dev.millrace.engine.local.RunListener;
import dev.millrace.engine.local.RunOptions;
import dev.millrace.model.Limits;
import dev.millrace.model.plan.Adapter;
import dev.millrace.model.plan.Plan;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The run of a local project, with its adapters and databases. The project's lock guards it. */
final class LocalAdapters {
  private static final System.Logger LOG = System.getLogger(LocalAdapters.class.getName());
  private static final long PAUSE_MILLIS = 10;

  private final JdbcDatabases databases;
  private final LocalInputs inputs;
  private final LocalOutputs outputs;
  private final LocalRun run;
  private final boolean live;
  private @Nullable RuntimeException failure;
  private boolean closed;

  LocalAdapters(Plan plan, Clock clock, Map<String, String> jdbcUrls, RunListener listener) {
    databases =
        new JdbcDatabases(
            jdbcUrls.entrySet().stream()
                .map(url -> Service.of(url.getKey(), url.getValue()))
                .toList(),
            false);
    Surroundings host =
        Surroundings.local(
            databases,
            SchemaRegistry.NONE,
            Map.of(),
            Limits.DEFAULT.recordBytes(),
            Surroundings::printToStdout,
            note -> LOG.log(System.Logger.Level.INFO, note));
    Attachment.check(plan.program(), host);
    List<Attachment> feeding =
        Attachment.of(plan.program(), host).stream().filter(Attachment::isInput).toList();
    List<Adapter> adapters = feeding.stream().map(Attachment::adapter).toList();
    live = adapters.stream().anyMatch(LocalInputs::isLive);
    inputs = new LocalInputs(feeding, clock, false);
    try {
      outputs = new LocalOutputs(plan.program(), host, listener);
    } catch (RuntimeException e) {
      inputs.close();
      throw e;
    }
    run = new LocalRun(plan, RunOptions.PLAIN.asking(databases), outputs);
  }

  LocalRun run() {
    return run;
  }

  /** Reads files to their ends now, and what comes in real time on a thread of its own. */
  void start(Object lock) {
    if (live) {
      Thread thread = new Thread(() -> follow(lock), "millrace-input-adapters");
      thread.setDaemon(true);
      thread.start();
    } else if (!inputs.hasEnded()) {
      follow(lock);
      if (failure != null) {
        close();
        throw failure;
      }
    }
  }

  /** Does work on the run, and returns once its results are written. A failure ends the run. */
  void work(Runnable work) {
    if (failure != null) {
      throw new IllegalStateException("the project has failed: " + failure.getMessage(), failure);
    }
    try {
      work.run();
      outputs.flush();
    } catch (RuntimeException e) {
      failure = e;
      throw e;
    }
  }

  boolean hasFailed() {
    return failure != null;
  }

  void close() {
    closed = true;
    try (databases;
        inputs;
        outputs) {
      run.close();
    }
  }

  private void follow(Object lock) {
    try {
      while (true) {
        boolean more;
        synchronized (lock) {
          if (closed || failure != null || inputs.hasEnded()) {
            return;
          }
          more = turn();
        }
        // Also lets the callers of the project have the lock.
        Thread.sleep(more ? (live ? 1 : 0) : PAUSE_MILLIS);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private boolean turn() throws InterruptedException {
    try {
      boolean more = inputs.offerTo(run);
      if (inputs.hasEnded()) {
        run.settle();
      } else if (more) {
        run.flow();
      } else {
        inputs.pause(run);
      }
      outputs.flush();
      return more;
    } catch (RuntimeException e) {
      failure = e;
      return false;
    }
  }
}
