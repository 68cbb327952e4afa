/** What a row costs in each kind of slice, measured with JMH on one task without Kafka. */
package dev.millrace.benchmarks.slices;
