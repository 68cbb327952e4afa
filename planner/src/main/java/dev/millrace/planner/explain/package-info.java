/** Describes a plan to the person who wrote its program. It reads plans and changes nothing. */
package dev.millrace.planner.explain;
