/** Functions written in Java: the interfaces that users implement. */
package dev.millrace.model.function;
