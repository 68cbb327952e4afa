/** JMH benchmarks of aggregates in SQL, beside the built-in ones. */
package dev.millrace.benchmarks.routines;
