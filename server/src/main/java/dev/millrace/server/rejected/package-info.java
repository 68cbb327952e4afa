/** Lists what a project's error stream holds, and sends rejected records to their topics again. */
package dev.millrace.server.rejected;
