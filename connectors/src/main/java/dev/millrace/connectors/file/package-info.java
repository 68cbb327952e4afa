/** Reads files as people save them: gzipped or not, in UTF-8 or UTF-16, a record to a line. */
package dev.millrace.connectors.file;
