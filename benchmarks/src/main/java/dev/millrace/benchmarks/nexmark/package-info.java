/**
 * The Nexmark auction benchmark: seeded events, its 23 queries in CCL and in Flink SQL, a plain
 * computation of the rows that each must publish, and their comparison from Kafka to Kafka.
 */
package dev.millrace.benchmarks.nexmark;
