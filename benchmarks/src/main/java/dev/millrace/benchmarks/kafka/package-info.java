/**
 * The parts that benchmarks on Kafka are made of: a broker and nodes, each in a JVM of its own, and
 * input for them. It also measures a cluster's failover and snapshot queries.
 */
package dev.millrace.benchmarks.kafka;
