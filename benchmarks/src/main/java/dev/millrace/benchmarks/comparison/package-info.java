/**
 * Measures engines side by side, from Kafka to Kafka. Each has a JVM of its own, and is timed and
 * checked from outside by the same code. It knows no query. docs/performance.md gives the method.
 */
package dev.millrace.benchmarks.comparison;
