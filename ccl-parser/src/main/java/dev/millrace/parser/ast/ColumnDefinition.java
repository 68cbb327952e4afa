package dev.millrace.parser.ast;

/** A column of a schema, or a parameter of a function. */
public record ColumnDefinition(Name name, Name type) {}
