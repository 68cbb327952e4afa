/** The settings file. Touches neither Kafka nor Jetty, since {@code millrace run} reads it too. */
package dev.millrace.server.settings;
