/** Seeded random programs and input, run in every way that must give the same rows. */
package dev.millrace.cases.random;
