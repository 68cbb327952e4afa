/** Record formats: bytes to rows and back. Nothing here knows Kafka. */
package dev.millrace.connectors;
