/**
 * Joins, grouping and ordering over finite rows, wherever those are kept, a database included. It
 * knows nothing of windows, timers or stores, so continuous and snapshot queries share it.
 */
package dev.millrace.engine.relation;
