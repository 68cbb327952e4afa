package dev.millrace.model.plugin;

import static dev.millrace.model.adapter.AdapterProperty.choice;
import static dev.millrace.model.adapter.AdapterProperty.optional;
import static dev.millrace.model.adapter.AdapterProperty.required;

import dev.millrace.model.adapter.AdapterProperty;
import dev.millrace.model.adapter.AdapterProperty.Kind;
import dev.millrace.model.adapter.AdapterType;
import dev.millrace.model.adapter.InputPlugIn;
import dev.millrace.model.adapter.OutputPlugIn;
import dev.millrace.model.plan.Adapter.Direction;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The types of adapter: those that are built in, and then those of the plug-in folder. */
public final class AdapterTypes {
  /** A type that {@code connectors} implements. */
  private record BuiltIn(String name, List<AdapterProperty> properties) implements AdapterType {
    BuiltIn(String name, AdapterProperty... properties) {
      this(name, List.of(properties));
    }
  }

  private static final List<AdapterType> INPUTS =
      List.of(
          new BuiltIn(
              "file",
              required("PATH", Kind.PATH),
              choice("FORMAT", "json", "csv", "tsv"),
              optional("RATE", Kind.RATE),
              optional("LOOP COUNT", Kind.COUNT),
              optional("USE CURRENT TIMESTAMP", Kind.BOOLEAN),
              optional("ENCODING", Kind.TEXT),
              optional("DELIMITER", Kind.TEXT),
              optional("DECIMAL", Kind.TEXT),
              optional("DATE ORDER", Kind.TEXT),
              optional("NUMERIC DATES", Kind.TEXT),
              optional("SPACES", Kind.TEXT),
              optional("HEADER", Kind.TEXT),
              optional("NULL TEXT", Kind.TEXT),
              optional("MISSING COLUMNS", Kind.TEXT)),
          new BuiltIn(
              "zmq",
              required("ENDPOINT", Kind.ENDPOINT),
              choice("SOCKET", "PULL", "SUB"),
              optional("BIND", Kind.BOOLEAN)),
          new BuiltIn(
              "kafka",
              required("TOPIC", Kind.TEXT),
              optional("BROKERS", Kind.ENDPOINT),
              choice("START", "earliest", "latest")));

  private static final List<AdapterType> OUTPUTS =
      List.of(
          new BuiltIn(
              "file",
              required("PATH", Kind.PATH),
              choice("FORMAT", "json", "csv", "tsv"),
              optional("APPEND", Kind.BOOLEAN),
              optional("SPREADSHEET SAFE", Kind.BOOLEAN)),
          new BuiltIn("print"),
          new BuiltIn(
              "zmq",
              required("ENDPOINT", Kind.ENDPOINT),
              choice("SOCKET", "PUSH", "PUB"),
              optional("BIND", Kind.BOOLEAN)),
          new BuiltIn("kafka", required("TOPIC", Kind.TEXT), optional("BROKERS", Kind.ENDPOINT)));

  private AdapterTypes() {}

  public static List<AdapterType> all(Direction direction) {
    boolean input = direction == Direction.INPUT;
    List<AdapterType> all = new ArrayList<>(input ? INPUTS : OUTPUTS);
    PlugIns.installed().adapters().stream()
        .filter(type -> input ? type instanceof InputPlugIn : type instanceof OutputPlugIn)
        .forEach(all::add);
    return all;
  }

  public static Optional<AdapterType> find(Direction direction, String name) {
    return all(direction).stream().filter(type -> type.name().equalsIgnoreCase(name)).findFirst();
  }
}
