/** Gathers how projects stand on all nodes, and shows the node in metrics. Changes nothing. */
package dev.millrace.server.status;
