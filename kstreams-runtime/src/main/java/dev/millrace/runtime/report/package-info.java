/** What the tasks on this node have committed, for status, metrics and whoever waits for them. */
package dev.millrace.runtime.report;
