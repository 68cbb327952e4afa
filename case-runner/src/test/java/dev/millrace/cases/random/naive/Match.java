package dev.millrace.cases.random.naive;

import dev.millrace.model.Row;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A row of each source, which together satisfied WHERE, and what was computed of them then.
 *
 * @param rows null where a source is padded
 * @param arguments for each aggregate; null if its FILTER did not hold
 */
record Match(List<@Nullable Held> rows, Row lookups, Key group, List<@Nullable Key> arguments) {}
