/** Typed expressions with every name resolved and every conversion spelled out. */
package dev.millrace.model.expression;
