/**
 * Lowers a query with a WINDOW clause, once its names are bound, to one slice operator or a chain
 * of them. It never looks at the layout, so the chain is the same at any parallelism.
 */
package dev.millrace.planner.slice;
