/** The clauses of a query after analysis, shared by continuous operators and snapshot queries. */
package dev.millrace.model.query;
