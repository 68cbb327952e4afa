/** The way in to the runtime: runs a plan on Kafka as one Kafka Streams application. */
package dev.millrace.runtime.project;
