/** What commands share: options, the reading of their files, cleaning up, and how they fail. */
package dev.millrace.cli.common;
