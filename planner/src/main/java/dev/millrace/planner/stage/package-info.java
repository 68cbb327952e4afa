/** Splits a program into stages: the key of each operator, the exchanges and what crosses them. */
package dev.millrace.planner.stage;
