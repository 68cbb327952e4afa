package dev.millrace.cli.common;

import dev.millrace.connectors.file.FileOptions;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The options that settle how files are read. Each applies to all the files of a command. */
public final class FileFlags {
  @SuppressWarnings("NullAway.Init") // picocli sets it.
  @Spec
  private CommandSpec spec;

  private FileOptions options = FileOptions.DEFAULT;

  public FileOptions options() {
    return options;
  }

  @Option(
      names = "--input-format",
      paramLabel = "json|csv|tsv",
      description = "Default: by the file's extension, or else its first line.")
  void format(String value) {
    set("format", value);
  }

  @Option(
      names = "--encoding",
      paramLabel = "NAME",
      description = "Default: UTF-8, UTF-16 or Windows-1252, as found.")
  void encoding(String value) {
    set("encoding", value);
  }

  @Option(
      names = "--delimiter",
      paramLabel = "MARK",
      description = "Of CSV. Default: comma, semicolon, tab or pipe, as found.")
  void delimiter(String value) {
    set("delimiter", value);
  }

  @Option(
      names = "--header",
      paramLabel = "LINE|none",
      description = "Where the header of CSV is. With none, values go by position.")
  void header(String value) {
    set("header", value);
  }

  @Option(
      names = "--decimal",
      paramLabel = "point|comma",
      description = "The decimal mark of CSV, where 1.234 or 1,234 is ambiguous.")
  void decimal(String value) {
    set("decimal", value);
  }

  @Option(
      names = "--date-order",
      paramLabel = "dmy|mdy",
      description = "Whether 03/04/2024 in CSV has the day or the month first.")
  void dateOrder(String value) {
    set("date-order", value);
  }

  @Option(
      names = "--numeric-dates",
      paramLabel = "epoch|spreadsheet",
      description = "Whether 45355 in CSV counts from 1970, or is a spreadsheet's day.")
  void numericDates(String value) {
    set("numeric-dates", value);
  }

  @Option(
      names = "--null",
      paramLabel = "WORD,...",
      description = "What is NULL in CSV besides an empty cell. Default: the usual spellings.")
  void nulls(String value) {
    set("null", value);
  }

  @Option(
      names = "--missing-columns",
      paramLabel = "refuse|null",
      description = "For columns that a header lacks. Default: refuse.")
  void missingColumns(String value) {
    set("missing-columns", value);
  }

  @Option(
      names = "--spaces",
      paramLabel = "trim|keep",
      description =
          "For spaces around text without quotes in CSV. Default: trim if the header has them.")
  void spaces(String value) {
    set("spaces", value);
  }

  private void set(String name, String value) {
    try {
      options = options.with(name, value);
    } catch (IllegalArgumentException e) {
      throw new ParameterException(spec.commandLine(), e.getMessage(), e);
    }
  }
}
