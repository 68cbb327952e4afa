/** What a project declares: its streams, windows, schemas, parameters, variables and functions. */
package dev.millrace.planner.declare;
