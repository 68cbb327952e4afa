/** The commands that talk to a node, all through its HTTP API. */
package dev.millrace.cli.client;
