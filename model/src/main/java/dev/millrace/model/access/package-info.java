/** What an authentication plug-in implements. Touches nothing else in Millrace. */
package dev.millrace.model.access;
