/**
 * Queries written in Java. They are immutable, and do nothing but render to CCL, so the planner
 * alone decides what they mean. Start at {@link dev.millrace.api.query.Query#from(String)}.
 */
package dev.millrace.api.query;
