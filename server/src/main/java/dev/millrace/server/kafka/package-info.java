/** The Kafka clients that a node itself uses, apart from those of its projects. */
package dev.millrace.server.kafka;
