/**
 * The client of a node's HTTP API, and the shapes of its answers. Needs only Jackson and the JDK.
 */
package dev.millrace.api;
