/** Avro's binary encoding, on Apache Avro's schemas and primitives. */
package dev.millrace.connectors.avro;
