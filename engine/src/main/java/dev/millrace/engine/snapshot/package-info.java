/** Snapshot queries. They read committed stores, never an operator's heap. */
package dev.millrace.engine.snapshot;
