/**
 * The queries over trades that {@code benchmarks/run} measures: their input, their text for each
 * engine, and a plain computation of their output.
 */
package dev.millrace.benchmarks.workloads;
