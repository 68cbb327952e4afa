package dev.millrace.server.rows;

import dev.millrace.connectors.UnreadableException;
import dev.millrace.connectors.field.RecordLayout;
import dev.millrace.connectors.json.JsonEncoder;
import dev.millrace.connectors.record.RecordDecoder;
import dev.millrace.connectors.registry.RegistryException;
import dev.millrace.connectors.registry.SchemaRegistry;
import dev.millrace.model.Schema;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.plan.Program;
import dev.millrace.model.plan.RecordFormat;
import dev.millrace.server.problem.Problem;
import java.util.function.UnaryOperator;

/** Clients get rows as JSON, whatever the format of their topic. */
public final class OutputValues {
  private OutputValues() {}

  /** Turns the values of an output stream into JSON, on one thread. An unreadable one stays. */
  public static UnaryOperator<byte[]> asJson(
      Program program, String stream, SchemaRegistry registry) {
    RecordFormat format =
        program.operators(Operator.Sink.class).stream()
            .filter(sink -> sink.source().channel().equals(stream))
            .map(Operator.Sink::format)
            .findFirst()
            .orElse(RecordFormat.JSON);
    if (format == RecordFormat.JSON) {
      return value -> value;
    }
    Schema schema = program.channel(stream).schema();
    RecordDecoder decoder = new RecordDecoder(RecordLayout.of(schema).in(format), registry);
    JsonEncoder json = new JsonEncoder(schema);
    return value -> {
      try {
        return json.encode(decoder.decode(value));
      } catch (UnreadableException foreign) {
        return value;
      } catch (RegistryException e) {
        throw new Problem(Problem.Kind.UNAVAILABLE, String.valueOf(e.getMessage()), e);
      }
    };
  }
}
