/** The stored form of a plan. It knows the model's records only by reflection. */
package dev.millrace.planner.format;
