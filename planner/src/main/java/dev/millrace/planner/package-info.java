/** The way in to the planner: from the text of a project to its program and plan. */
package dev.millrace.planner;
