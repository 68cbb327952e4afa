/** Flink as a peer in the benchmarks. It sees Flink's libraries and none of Millrace's. */
package dev.millrace.benchmarks.flink;
