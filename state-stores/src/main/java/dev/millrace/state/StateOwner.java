package dev.millrace.state;

/** Makes the collections of one operator, under a key prefix that comes from its id. */
public final class StateOwner {}
