package dev.millrace.connectors.file;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What a file holds. CSV and TSV differ only in the delimiter that is tried first. */
public enum FileFormat {
  JSON,
  CSV,
  TSV;

  /** The format that a file's extension names, if it names one. */
  public static @Nullable FileFormat ofName(String fileName) {
    String name = fileName.toLowerCase(Locale.ROOT).replaceFirst("\\.gz$", "");
    return switch (name.substring(Math.max(0, name.lastIndexOf('.')))) {
      case ".json", ".jsonl", ".ndjson" -> JSON;
      case ".csv" -> CSV;
      case ".tsv", ".tab" -> TSV;
      default -> null;
    };
  }

  char delimiter() {
    return this == TSV ? '\t' : ',';
  }
}
