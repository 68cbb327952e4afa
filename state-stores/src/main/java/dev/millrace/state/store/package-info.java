/** The ordered byte store under all state, and its forms. */
package dev.millrace.state.store;
