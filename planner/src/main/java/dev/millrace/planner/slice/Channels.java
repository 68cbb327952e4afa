package dev.millrace.planner.slice;

import dev.millrace.model.Schema;
import dev.millrace.model.query.Source;
import dev.millrace.planner.wire.Circuit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The channels that one chain reads or makes up. The circuit has declared ones only later. */
final class Channels {
  private final Circuit circuit;
  private final Map<String, Schema> schemas = new HashMap<>();

  Channels(Circuit circuit, List<Source> sources, List<Schema> ofSources) {
    this.circuit = circuit;
    for (int source = 0; source < sources.size(); source++) {
      schemas.put(sources.get(source).channel(), ofSources.get(source));
    }
  }

  Schema schema(String channel) {
    Schema known = circuit.schema(channel);
    return known != null ? known : Objects.requireNonNull(schemas.get(channel), channel);
  }

  String open(Schema schema) {
    return circuit.open(schema);
  }
}
