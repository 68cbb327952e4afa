package dev.millrace.parser.ast;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A SELECT, or the UNION of several.
 *
 * @param unionAll for each SELECT after the first, whether it follows UNION ALL
 * @param ordering of the whole, as opposed to that of its last SELECT
 */
public record Query(List<Select> selects, List<Boolean> unionAll, @Nullable Ordering ordering) {}
