/** A node: puts the catalog, the projects, the HTTP API and perhaps a broker together. */
package dev.millrace.server;
