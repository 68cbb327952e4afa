/** A real Kafka broker inside this process. The only package that uses the broker's classes. */
package dev.millrace.server.broker;
