package dev.millrace.model.window;

import dev.millrace.model.expression.Expression;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An ON ... DELETE or ON ... UPDATE. Each row of its channel is one step.
 *
 * @param channel the trigger rows that passed WHEN, with a column for each value that the edit
 *     needs and that is not pure (a variable, a subquery, RANDOM)
 * @param update every column of a matching row's new version; null for DELETE
 * @param otherwise every column of the row to insert if none matches
 */
public record Edit(
    String channel,
    @Nullable Expression where,
    @Nullable List<Expression> update,
    @Nullable List<Expression> otherwise) {}
