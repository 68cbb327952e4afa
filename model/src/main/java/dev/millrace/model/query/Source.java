package dev.millrace.model.query;

import dev.millrace.model.window.Window;
import org.jspecify.annotations.Nullable;

/** An entry of FROM: the rows of a channel, through a window unless it is read as a stream. */
public record Source(String channel, String alias, @Nullable Window window) {}
