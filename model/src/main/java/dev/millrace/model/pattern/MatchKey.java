package dev.millrace.model.pattern;

import dev.millrace.model.expression.Expression;
import java.util.List;

/**
 * A value on which all the rows that make or prevent a match agree.
 *
 * @param ofSources how each source of the operator gives it, over its row as source 0
 * @param inMatches the expressions over a match that give it, whichever branch has matched
 */
public record MatchKey(List<Expression> ofSources, List<Expression> inMatches) {}
