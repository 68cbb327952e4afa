package dev.millrace.parser.ast;

/**
 * An entry of PROPERTIES. The words of its name are joined by spaces; a value of several words or
 * names is a string.
 */
public record Property(Name name, Term value) {}
