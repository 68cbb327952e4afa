/** The compacted topic that tells every node of a cluster which projects there are. */
package dev.millrace.server.catalog;
