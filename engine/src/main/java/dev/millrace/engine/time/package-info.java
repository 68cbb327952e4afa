/**
 * What each input partition promises about time, and what partitions tell each other to that end.
 * It reads no clock: callers pass in the wall clock and a steady one, both in microseconds.
 */
package dev.millrace.engine.time;
