/** Joins of a stream with windows, and of windows with each other. */
package dev.millrace.engine.join;
