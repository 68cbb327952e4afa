/** Parses CCL into syntax trees, and explains in plain words what does not parse. */
package dev.millrace.parser;
