/** Protocol Buffers: Wire parses the schemas' text, and Google's library reads and writes data. */
package dev.millrace.connectors.protobuf;
