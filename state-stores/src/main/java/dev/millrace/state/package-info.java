/** Collections that live on the heap, in a bounded cache, and are written behind to a store. */
package dev.millrace.state;
