/** Turns terms into typed expressions and constants, and collects what is wrong with them. */
package dev.millrace.planner.bind;
