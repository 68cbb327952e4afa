/** Finds the functions and the types of adapter that are installed. */
package dev.millrace.model.plugin;
