/** Why a node does not do what it was asked, in words for the user. */
package dev.millrace.server.problem;
