/**
 * Measures Millrace and its peers from Kafka to Kafka. Each engine has a JVM of its own, and is
 * timed and checked from outside by the same code. docs/performance.md gives the method.
 */
package dev.millrace.benchmarks.kafka;
