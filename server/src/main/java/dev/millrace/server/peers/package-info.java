/** How the nodes of a cluster find, trust and call each other. Knows nothing of projects. */
package dev.millrace.server.peers;
