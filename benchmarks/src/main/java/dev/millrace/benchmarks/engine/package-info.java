/** The engine alone, in memory and on one thread, beside Esper, whose half is in peers/esper. */
package dev.millrace.benchmarks.engine;
