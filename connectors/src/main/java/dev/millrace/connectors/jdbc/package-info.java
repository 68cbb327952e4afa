/** Database services over JDBC: pools for subqueries, and the writer of EXECUTE STATEMENT. */
package dev.millrace.connectors.jdbc;
