package dev.millrace.model;

import java.util.List;

/** The whole answer to a snapshot query. */
public record Answer(Schema schema, List<Row> rows) {}
