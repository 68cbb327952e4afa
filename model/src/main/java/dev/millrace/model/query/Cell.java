package dev.millrace.model.query;

import dev.millrace.model.expression.Expression;

/**
 * A variable or scalar subquery as one operator reads it: the only column of the latest row of a
 * channel. Cell {@code i} of an operator fills CELL slot {@code i}.
 *
 * @param initial its value before the first row; it reads no row and no slot
 */
public record Cell(String channel, Expression initial) {}
