package dev.millrace.api.query;

import java.util.List;

/** What an environment can execute: a query, with or without sinks. */
public abstract sealed class Pipeline permits Query, Delivery {
  /** The output stream that gets the query's rows. */
  public static final String RESULT = "Result";

  final Step step;
  final List<Sink> sinks;

  Pipeline(Step step, List<Sink> sinks) {
    this.step = step;
    this.sinks = sinks;
  }

  /** Also sends the rows to a sink. Only more sinks can follow. */
  public Delivery sink(Sink sink) {
    return new Delivery(step, Lists.concat(sinks, List.of(sink)));
  }

  /**
   * The statements in CCL. An environment's {@code toCcl} gives the whole program, with the
   * declarations of the streams that they read.
   */
  public String toCcl() {
    return new Script(new Catalog(), false).write(this);
  }

  @Override
  public String toString() {
    return toCcl();
  }
}
