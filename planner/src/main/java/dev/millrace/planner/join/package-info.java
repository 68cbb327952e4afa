/** Decides how each join finds partners, and so which indexes it keeps. */
package dev.millrace.planner.join;
