package dev.millrace.api.query;

import java.util.List;

/** A query and its sinks. */
public final class Delivery extends Pipeline {
  Delivery(Step step, List<Sink> sinks) {
    super(step, sinks);
  }
}
