/**
 * Running windows: which rows a source holds, and the steps by which that changes. A window tells
 * its reader of each change and knows nothing of queries.
 */
package dev.millrace.engine.window;
