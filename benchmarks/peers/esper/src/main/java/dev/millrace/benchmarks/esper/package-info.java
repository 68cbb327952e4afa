/** Esper's half of the benchmark of the engine alone. Esper is under the GPL, and never shipped. */
package dev.millrace.benchmarks.esper;
