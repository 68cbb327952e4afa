package dev.millrace.engine.task;

import dev.millrace.engine.order.Deliveries;
import dev.millrace.engine.order.Inbox;

/** A task that reads one partition of its stage's exchange. */
public final class ExchangeTask extends Task {
  private final Inbox inbox;

  public ExchangeTask(TaskSetup setup) {
    super(setup);
    inbox = new Inbox(parts.records());
    wiring.addSenders(inbox);
  }

  /** Takes a record of the exchange. Nothing follows from it before {@link #advance}. */
  public void receive(byte[] frame) {
    inbox.receive(frame);
  }

  @Override
  Deliveries deliveries() {
    return inbox;
  }
}
