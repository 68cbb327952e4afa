/** From Kafka to Kafka on one node: latency, and how cost grows with state and with statements. */
package dev.millrace.benchmarks.scale;
