/** Database sources as they run, with their caches. The host brings the connections. */
package dev.millrace.engine.database;
