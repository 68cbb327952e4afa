/** Operators that feed channels without being queries: VALUES, INSERT WHEN and REFERENCE rows. */
package dev.millrace.engine.source;
