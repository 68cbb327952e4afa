/**
 * The web console's files, and the views of programs that it shows. The page itself is in the
 * resource folder {@code console}, and is an ordinary client of the HTTP API.
 */
package dev.millrace.server.console;
