package dev.millrace.server.settings;

import dev.millrace.connectors.registry.HttpRegistry;
import dev.millrace.connectors.registry.SchemaRegistry;
import dev.millrace.model.plan.Input;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.plan.Program;
import dev.millrace.model.plan.RecordFormat;
import dev.millrace.server.problem.Problem;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The Schema Registry that Avro and Protobuf streams use. With no addresses there is none. */
public record RegistrySettings(
    List<URI> addresses, @Nullable String user, @Nullable String password) {
  private static final String URL = "schema-registry.url";

  static RegistrySettings read(SettingsFile file) {
    return new RegistrySettings(
        file.list(URL).stream().map(text -> address(file, text)).toList(),
        file.text("schema-registry.user"),
        file.secret("schema-registry.password"));
  }

  /** A client, which reaches the registry only when it is asked something. */
  public SchemaRegistry client() {
    return addresses.isEmpty() ? SchemaRegistry.NONE : new HttpRegistry(addresses, user, password);
  }

  /** Throws a Problem if the program needs a registry, and there is none. */
  public void requireFor(Program program) {
    boolean needed =
        Stream.concat(
                program.inputs().stream().map(Input::format),
                program.operators(Operator.Sink.class).stream().map(Operator.Sink::format))
            .anyMatch(RecordFormat::needsRegistry);
    if (needed && addresses.isEmpty()) {
      throw new Problem(Problem.Kind.WRONG, String.valueOf(SchemaRegistry.missing().getMessage()));
    }
  }

  /** Leaves out the password. */
  @Override
  public String toString() {
    return addresses.toString();
  }

  private static URI address(SettingsFile file, String text) {
    String form = "must be like https://registry.example.com:8081, with no credentials or query";
    try {
      URI address = new URI(text);
      if (!text.matches("https?://[^?#@]+") || address.getHost() == null) {
        throw file.wrong(URL, form);
      }
      return address;
    } catch (URISyntaxException e) {
      throw file.wrong(URL, form);
    }
  }
}
