/**
 * Order across tasks: positions, the frames that carry rows and marks over an exchange, and the
 * merge that puts them back in the order of the sequential run. It knows no operator.
 */
package dev.millrace.engine.order;
