package dev.millrace.connectors.file;

import dev.millrace.model.Row;
import org.jspecify.annotations.Nullable;

/**
 * A record of a file: a row, or the reason that it is none.
 *
 * @param line where it begins, counted from 1
 * @param bytes in UTF-8; null if there are more than the limit allows
 * @param row with its time set, if its stream has a TIMESTAMP COLUMN
 */
@SuppressWarnings("ArrayRecordComponent") // Handed on without a copy, and never compared.
public record FileRecord(
    long line, byte @Nullable [] bytes, @Nullable Row row, @Nullable String problem) {}
