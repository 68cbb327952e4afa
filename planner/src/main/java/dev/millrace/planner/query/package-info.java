/** Analyses a SELECT clause by clause, for a continuous query or for a snapshot. */
package dev.millrace.planner.query;
