/** Expressions compiled once into code that works on primitives. It touches no state. */
package dev.millrace.engine.expression;
