/**
 * Runs aggregates and table functions that are written in SQL: their tables, statements and
 * budgets. Joins, grouping and ordering are those of {@code engine.relation}.
 */
package dev.millrace.engine.esl;
