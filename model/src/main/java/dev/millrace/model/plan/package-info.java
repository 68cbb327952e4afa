/**
 * A project as operators joined by channels ({@code Program}), and those operators placed in stages
 * ({@code Plan}). The catalog stores these records, so their component names are a format.
 */
package dev.millrace.model.plan;
