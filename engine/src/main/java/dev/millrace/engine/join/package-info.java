/** Continuous joins: the indexes of their windows, and what each trigger makes of them. */
package dev.millrace.engine.join;
