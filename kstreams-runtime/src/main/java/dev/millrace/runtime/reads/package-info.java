/** Reads the committed state of tasks that run on other nodes, and answers such reads. */
package dev.millrace.runtime.reads;
