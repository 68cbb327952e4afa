/**
 * Whole records of topics, in any format: value, key, headers and timestamp. Decoders and encoders
 * keep buffers, so each belongs to one thread. Those that need a registry may throw {@code
 * RegistryException}, which says nothing about the record.
 */
package dev.millrace.connectors.record;
