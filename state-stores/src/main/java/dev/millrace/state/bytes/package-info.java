/** The binary forms of numbers, rows and keys, shared by stored state and by frames. */
package dev.millrace.state.bytes;
