/** The syntax of CSV, for topics and files alike: RFC 4180, with any one-byte delimiter. */
package dev.millrace.connectors.csv;
