package dev.millrace.model.diagnostic;

/**
 * A stretch of one line of a program. It carries the line, so it renders without the file.
 *
 * @param line counted from 1
 * @param column counted from 1, in code points
 * @param length in code points
 */
public record Span(String file, int line, int column, int length, String lineText) {}
