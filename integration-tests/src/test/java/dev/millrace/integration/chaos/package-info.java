/** Three nodes and three brokers under load and faults, checked row by row. */
package dev.millrace.integration.chaos;
