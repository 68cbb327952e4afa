/**
 * The text forms of values, and of the zones, units, patterns and paths that functions take.
 * Literals, conversions and record formats all read and write through here, so they agree.
 */
package dev.millrace.model.text;
