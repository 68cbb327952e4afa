/**
 * The broker-free runner. It hosts the same tasks as Kafka Streams does, and can simulate
 * partitions, delivery orders, quiet spells and restarts from a seed.
 */
package dev.millrace.engine.local;
