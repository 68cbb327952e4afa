/** What the JMH benchmarks share: a program run as one task, without Kafka or JSON. */
package dev.millrace.benchmarks.task;
