/** Aggregates and table functions that are written in SQL, after analysis. */
package dev.millrace.model.esl;
