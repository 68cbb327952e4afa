/** Finds and parses the files of a project. Only {@code Gatherer} touches the disk. */
package dev.millrace.planner.load;
