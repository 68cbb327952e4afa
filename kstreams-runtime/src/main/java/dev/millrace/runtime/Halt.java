package dev.millrace.runtime;

/**
 * An unreadable record of a stream with ON ERROR STOP. All before it in its partition is committed.
 */
public record Halt(String stream, RecordPlace place, String detail) {}
