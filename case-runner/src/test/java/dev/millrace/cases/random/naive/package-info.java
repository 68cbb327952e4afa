/**
 * A second, slow implementation of the language, which recomputes everything from lists of rows. It
 * interprets a compiled program, and shares only the expression compiler with the engine.
 */
package dev.millrace.cases.random.naive;
