package dev.millrace.parser.ast;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The schema of a declaration: its columns, or else the name of a schema or of a file.
 *
 * @param keyword whether the word SCHEMA is written, which ESL leaves out
 */
public record SchemaClause(
    List<ColumnDefinition> columns, @Nullable Name named, @Nullable Name file, boolean keyword) {}
