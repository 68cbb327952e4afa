/** The operators of one source. */
package dev.millrace.engine.query;
