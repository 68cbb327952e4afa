/** What a command reads from and writes to, and how rows look there. */
package dev.millrace.cli.terminal;
