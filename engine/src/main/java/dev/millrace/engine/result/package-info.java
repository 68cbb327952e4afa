/**
 * Turns the matches or groups of a trigger into published rows: the select list, DISTINCT, ORDER
 * BY, LIMIT and the OUTPUT clause. Every query operator ends in a {@link
 * dev.millrace.engine.result.Publisher}.
 */
package dev.millrace.engine.result;
