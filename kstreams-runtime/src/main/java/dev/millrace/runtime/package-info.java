/** A deployment, its settings and its topics. It uses none of the packages below it. */
package dev.millrace.runtime;
