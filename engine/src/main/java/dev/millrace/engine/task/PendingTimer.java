package dev.millrace.engine.task;

/** The next instant at which an operator has something to do, and whether it will for ever. */
public record PendingTimer(String operator, long time, boolean repeating) {}
