/**
 * The aggregates of one group, kept up to date as rows come and go. Every result is a function of
 * the rows now in the group alone, whatever has passed through it and in whatever order. It knows
 * nothing of windows, keys or time: its caller stores the groups and says how rows leave.
 */
package dev.millrace.engine.aggregate;
