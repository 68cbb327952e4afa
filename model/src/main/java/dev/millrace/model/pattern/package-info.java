/** Patterns and sequences as plans hold them, and what follows from a pattern for running it. */
package dev.millrace.model.pattern;
