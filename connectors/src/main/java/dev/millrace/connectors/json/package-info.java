/**
 * JSON records. {@code GeneralDecoder}, on Jackson, defines what a record means; {@code
 * DirectDecoder} reads the usual ones faster and must agree with it. Decoders and encoders keep
 * buffers, so each belongs to one thread.
 */
package dev.millrace.connectors.json;
