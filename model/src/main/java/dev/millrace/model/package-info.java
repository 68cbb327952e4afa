/** Types, schemas and rows: the vocabulary of every other module. Depends on the JDK alone. */
package dev.millrace.model;
