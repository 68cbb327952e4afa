package dev.millrace.model;

/** A column. Its name keeps the spelling of its declaration, and is matched ignoring case. */
public record Column(String name, Type type) {}
