/** The commands that need no node. Only {@code test --kafka} loads Kafka. */
package dev.millrace.cli.local;
