package dev.millrace.planner.declare;

import dev.millrace.model.Column;
import dev.millrace.model.query.Cell;

/** A CREATE VARIABLE: a channel of one column, and its value before the first row of that. */
public record Variable(Column column, Cell cell) {}
