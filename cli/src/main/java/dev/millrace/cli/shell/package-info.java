/** {@code millrace shell}. It is a client like any other, and stores nothing on a node. */
package dev.millrace.cli.shell;
