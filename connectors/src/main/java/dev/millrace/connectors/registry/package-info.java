/** The client of a Confluent-compatible Schema Registry, and the framing of its records. */
package dev.millrace.connectors.registry;
