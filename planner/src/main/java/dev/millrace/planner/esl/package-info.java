/** Analyses the aggregates and table functions that are written in SQL. */
package dev.millrace.planner.esl;
