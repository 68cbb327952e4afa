/**
 * Hosts the engine's tasks in Kafka Streams. Three files use Kafka's internal classes, which an
 * upgrade must check: {@code CommitHook}, {@code TransactionWriter} and {@code StageTopology}.
 */
package dev.millrace.runtime.streams;
