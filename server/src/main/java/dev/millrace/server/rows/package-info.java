/** Carries rows between HTTP clients and the topics of a project's streams. */
package dev.millrace.server.rows;
