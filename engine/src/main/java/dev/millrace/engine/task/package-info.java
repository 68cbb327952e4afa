/**
 * One task of a stage: its operators wired together, its timers, and the loop that takes rows and
 * timers in order. The same task runs under Kafka Streams and under the broker-free runner.
 */
package dev.millrace.engine.task;
