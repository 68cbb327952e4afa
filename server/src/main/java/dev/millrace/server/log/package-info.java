/** Where the logs of Millrace and its libraries go. The only package that knows Log4j. */
package dev.millrace.server.log;
