/** Runs patterns and sequences: stores their rows, and finds and publishes their matches. */
package dev.millrace.engine.pattern;
