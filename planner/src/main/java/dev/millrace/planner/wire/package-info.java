/** Joins analysed operators into a program: their names, the order of readers, and their turns. */
package dev.millrace.planner.wire;
