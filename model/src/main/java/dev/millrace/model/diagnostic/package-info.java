/** What is wrong with a program, as values that render as a caret snippet or as JSON. */
package dev.millrace.model.diagnostic;
