/** Checks ATTACH ADAPTER and EXECUTE STATEMENT, and plans the output streams that they read. */
package dev.millrace.planner.adapter;
