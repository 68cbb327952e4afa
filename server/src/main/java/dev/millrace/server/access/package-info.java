/** Users, access rules, the audit log and TLS. Knows neither HTTP nor Kafka. */
package dev.millrace.server.access;
