/**
 * Runs a deployed project's adapters beside its stages: each on the one node that holds its lease,
 * between a topic of the project and the outside, with its progress in a topic of its own.
 */
package dev.millrace.server.adapter;
