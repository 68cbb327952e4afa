/** Measures with JMH what a row costs while few and while many partial matches are open. */
package dev.millrace.benchmarks.patterns;
