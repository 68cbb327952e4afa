package dev.millrace.cli.common;

import picocli.CommandLine.Model.CommandSpec;

/** The option that every command inherits. */
public final class VerboseOption {
  public static final String NAME = "--verbose";

  private VerboseOption() {}

  /** Whether it was given, before or after the command's name. */
  public static boolean isSet(CommandSpec command) {
    return Boolean.TRUE.equals(command.root().findOption(NAME).getValue());
  }
}
