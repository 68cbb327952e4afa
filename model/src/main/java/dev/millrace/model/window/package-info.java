/** What a KEEP clause, and the statements that edit a named window, say that a window holds. */
package dev.millrace.model.window;
