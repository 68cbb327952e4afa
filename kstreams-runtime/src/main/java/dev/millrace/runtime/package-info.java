/** Runs a plan on Kafka as one Kafka Streams application. Its packages below are its insides. */
package dev.millrace.runtime;
