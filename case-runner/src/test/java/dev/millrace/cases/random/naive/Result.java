package dev.millrace.cases.random.naive;

import dev.millrace.model.Row;

/**
 * A row of a select list, with what the later clauses ask of it.
 *
 * @param ofArrival whether an arriving row belongs to its group
 */
record Result(Row row, Key values, Key order, Key limitGroup, Key outputGroup, boolean ofArrival) {}
