/** Lowers each kind of statement to operators, in an order in which schemas are known. */
package dev.millrace.planner.statement;
