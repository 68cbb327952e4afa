package dev.millrace.api;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.model.Column;
import java.util.List;

/** The answer to a snapshot query. Values are spelled as in the records of an output topic. */
public record Snapshot(List<Column> columns, List<List<JsonNode>> rows) {}
