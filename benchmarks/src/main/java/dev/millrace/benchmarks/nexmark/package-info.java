/**
 * The Nexmark auction benchmark: seeded events, its 23 queries in CCL, and a plain computation of
 * the rows that each must publish. It knows no Kafka.
 */
package dev.millrace.benchmarks.nexmark;
