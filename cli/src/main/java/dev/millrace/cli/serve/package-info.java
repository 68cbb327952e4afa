/** The commands that start a broker or a node in this process. */
package dev.millrace.cli.serve;
