package dev.millrace.server.adapter;

import dev.millrace.connectors.adapter.Attachment;
import dev.millrace.model.adapter.RefusedByTargetException;
import dev.millrace.model.status.AdapterStatus;
import dev.millrace.server.adapter.Gauge.State;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One adapter on one node. A thread keeps the node in line for the lease. While the node holds it,
 * a second thread runs the adapter, and opens it again after each failure.
 */
final class HostedAdapter {
  private static final Logger LOG = LoggerFactory.getLogger(HostedAdapter.class);
  private static final Duration LOOK_EVERY = Duration.ofMillis(100);
  private static final long FIRST_PAUSE_MILLIS = 250;
  private static final long LONGEST_PAUSE_MILLIS = 5_000;

  /** How long a batch may take to finish before its thread is interrupted, and after that. */
  private static final long STOP_MILLIS = 3_000;

  private final Attachment attachment;
  private final AdapterLog log;
  private final String node;
  private final Gauge gauge = new Gauge();
  private final CountDownLatch stop = new CountDownLatch(1);
  private final Thread thread;

  HostedAdapter(Attachment attachment, AdapterLog log, String node) {
    this.attachment = attachment;
    this.log = log;
    this.node = node;
    thread = new Thread(this::stayInLine, "millrace-lease-" + attachment.adapter().name());
  }

  void start() {
    thread.start();
  }

  void askToStop() {
    stop.countDown();
  }

  void awaitStopped() throws InterruptedException {
    thread.join();
  }

  AdapterStatus status() {
    return gauge.status(attachment, node);
  }

  private void stayInLine() {
    try {
      do {
        try {
          followLease();
        } catch (RuntimeException e) {
          report(e);
        }
      } while (!stop.await(LONGEST_PAUSE_MILLIS, TimeUnit.MILLISECONDS));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void followLease() throws InterruptedException {
    try (Lease lease = new Lease(log, node)) {
      gauge.set(State.UNASSIGNED, null);
      Tenure tenure = null;
      try {
        while (stop.getCount() > 0) {
          boolean held = lease.isHeldAfter(LOOK_EVERY);
          if (held && tenure == null) {
            tenure = new Tenure();
          } else if (!held) {
            end(tenure);
            tenure = null;
          }
        }
      } finally {
        end(tenure);
      }
    }
  }

  private void end(@Nullable Tenure tenure) throws InterruptedException {
    if (tenure != null) {
      tenure.over.countDown();
      tenure.worker.join(STOP_MILLIS);
      tenure.worker.interrupt();
      tenure.worker.join(STOP_MILLIS);
      gauge.set(State.UNASSIGNED, null);
    }
  }

  private void report(Throwable failure) {
    String why = Attachment.why(failure);
    State state = failure instanceof RefusedByTargetException ? State.FAILED : State.WAITING;
    if (gauge.set(state, why)) {
      LOG.warn("{} of {}: {}", attachment, attachment.program().project(), why, failure);
    }
  }

  /** One stretch of holding the lease. */
  private final class Tenure {
    final CountDownLatch over = new CountDownLatch(1);
    final Thread worker = new Thread(this::work, "millrace-adapter-" + attachment.adapter().name());

    Tenure() {
      gauge.set(State.STARTING, null);
      // An adapter that hangs must not keep the node from stopping.
      worker.setDaemon(true);
      worker.start();
    }

    private void work() {
      long pause = FIRST_PAUSE_MILLIS;
      try {
        while (true) {
          long began = System.nanoTime();
          if (runOnce()) {
            return;
          }
          if (TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - began) > LONGEST_PAUSE_MILLIS) {
            pause = FIRST_PAUSE_MILLIS;
          }
          if (over.await(pause, TimeUnit.MILLISECONDS)) {
            return;
          }
          pause = Math.min(2 * pause, LONGEST_PAUSE_MILLIS);
        }
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
    }

    /** Says whether it ended without a failure. */
    private boolean runOnce() throws InterruptedException {
      BooleanSupplier goesOn = () -> over.getCount() > 0;
      try (Transactions transactions =
          new Transactions(
              log, attachment.program().errorTopic(), attachment.host().recordBytes())) {
        if (attachment.isInput()) {
          new InputPump(attachment, transactions, gauge).run(log.topic(), goesOn);
        } else {
          new OutputPump(attachment, transactions, gauge).run(log, goesOn);
        }
        return true;
      } catch (IOException | RuntimeException | LinkageError | AssertionError e) {
        if (goesOn.getAsBoolean()) {
          report(e);
        }
        return false;
      }
    }
  }
}
