package dev.millrace.engine.local;

import dev.millrace.engine.task.InputRecord;
import org.jspecify.annotations.Nullable;

/** A line of a file or of a test case. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record LocalRecord(long offset, long time, byte @Nullable [] payload) implements InputRecord {}
