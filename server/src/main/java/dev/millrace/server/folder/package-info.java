/** Data folders: locking them against a second process, and deleting temporary ones. */
package dev.millrace.server.folder;
