/**
 * The types that operators, conversions, functions and aggregates take and give. It sees no text.
 */
package dev.millrace.planner.function;
