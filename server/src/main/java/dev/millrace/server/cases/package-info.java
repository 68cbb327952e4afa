/** Runs test cases on a real broker, each as a project of its own in this process. */
package dev.millrace.server.cases;
