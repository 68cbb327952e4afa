/**
 * Functions written in Java: the interfaces that users implement, and the folder that holds them.
 */
package dev.millrace.model.function;
