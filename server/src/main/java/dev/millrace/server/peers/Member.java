package dev.millrace.server.peers;

/**
 * A node of the cluster.
 *
 * @param address the HOST:PORT at which the others reach it
 */
public record Member(String id, String address) {}
