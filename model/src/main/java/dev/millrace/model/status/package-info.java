/**
 * The parts of a project's status that say why there is no output, as nodes answer them and clients
 * read them. Times are in ISO 8601.
 */
package dev.millrace.model.status;
