package dev.millrace.runtime;

import dev.millrace.engine.time.Moment;
import org.jspecify.annotations.Nullable;

/**
 * How far a task has come with a cut, as of a commit. It never goes back.
 *
 * @param frozenAt for a task that reads an input
 * @param arrived whether it has done and sent all that precedes the cut
 */
public record CutProgress(int stage, int task, @Nullable Moment frozenAt, boolean arrived) {}
