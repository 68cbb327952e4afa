/** Aggregates with OVER: a result for each row, from the rows before it in its partition. */
package dev.millrace.engine.over;
