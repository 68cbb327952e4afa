/**
 * The contract between a task and its operators. An operator sees rows and timers in the order of
 * the sequential run, and knows nothing of partitions, frames or commits.
 */
package dev.millrace.engine.operator;
