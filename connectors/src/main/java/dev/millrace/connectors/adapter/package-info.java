/**
 * The built-in adapters, what they may reach, and their host for a run without a broker. Of all
 * that is in {@code connectors}, only the {@code kafka} adapter knows Kafka.
 */
package dev.millrace.connectors.adapter;
