/**
 * Runs queries and CCL, in this process or on a node, behind one interface. Only the classes named
 * {@code Local...} may touch the engine, which is an optional dependency.
 */
package dev.millrace.api.environment;
