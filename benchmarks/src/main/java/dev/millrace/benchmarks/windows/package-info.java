/** JMH benchmarks of the engine alone: what a row costs in a small window and in a large one. */
package dev.millrace.benchmarks.windows;
