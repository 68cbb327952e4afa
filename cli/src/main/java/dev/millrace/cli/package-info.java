/** The {@code millrace} command: its subcommands, and what each kind of failure looks like. */
package dev.millrace.cli;
