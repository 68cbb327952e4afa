/** The life of projects on a node: deploying, running, restarting after a failure, dropping. */
package dev.millrace.server.project;
