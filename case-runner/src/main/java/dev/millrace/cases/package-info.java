/**
 * Runs {@code .cclt} test files. A case is read, compiled and judged here; where its plan runs is
 * up to a {@link dev.millrace.cases.CaseHost}, so that every mode judges alike.
 */
package dev.millrace.cases;
