/** How the engine asks a database. The host brings the connections. */
package dev.millrace.engine.database;
