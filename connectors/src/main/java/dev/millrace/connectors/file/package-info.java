/**
 * Files as people save them. {@code FileRows} reads one as rows, in bounded memory, and {@code
 * FileEncoder} writes one. What could be read in two ways stops the reading, or gets a note.
 */
package dev.millrace.connectors.file;
