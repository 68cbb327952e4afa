/**
 * What all formats share: where a stream's columns are, and how a field's value becomes a column's.
 * A format only finds the values.
 */
package dev.millrace.connectors.field;
