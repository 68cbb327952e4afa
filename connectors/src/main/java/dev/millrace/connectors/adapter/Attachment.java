package dev.millrace.connectors.adapter;

import dev.millrace.connectors.jdbc.StatementWriter;
import dev.millrace.engine.database.DatabaseException;
import dev.millrace.model.Schema;
import dev.millrace.model.adapter.AdapterProperty;
import dev.millrace.model.adapter.AdapterSetup;
import dev.millrace.model.adapter.AdapterType;
import dev.millrace.model.adapter.InputPlugIn;
import dev.millrace.model.adapter.OutputPlugIn;
import dev.millrace.model.adapter.RefusedByTargetException;
import dev.millrace.model.adapter.RowReader;
import dev.millrace.model.adapter.RowWriter;
import dev.millrace.model.plan.Adapter;
import dev.millrace.model.plan.Adapter.Direction;
import dev.millrace.model.plan.Input;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.plan.Program;
import dev.millrace.model.plugin.AdapterTypes;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One adapter of a program in the surroundings of its host, ready to be opened. */
public record Attachment(Adapter adapter, Program program, Surroundings host) {
  public static List<Attachment> of(Program program, Surroundings host) {
    return program.adapters().stream().map(each -> new Attachment(each, program, host)).toList();
  }

  /** Throws {@link AdapterException} if the program needs what the host does not allow or have. */
  public static void check(Program program, Surroundings host) {
    try {
      program.databases().forEach(host.databases()::require);
    } catch (DatabaseException e) {
      throw new AdapterException(String.valueOf(e.getMessage()), e);
    }
    Map<Path, Attachment> files = new HashMap<>();
    for (Attachment attachment : of(program, host)) {
      try {
        Path file = attachment.check();
        Attachment other = file == null ? null : files.put(file, attachment);
        if (other != null && !(other.isInput() && attachment.isInput())) {
          throw new RefusedByTargetException(
              "%s uses %s too; give each a file of its own".formatted(other, file));
        }
      } catch (IOException e) {
        throw attachment.failure(e);
      }
    }
  }

  public boolean isInput() {
    return adapter.direction() == Direction.INPUT;
  }

  /** The stream that an input adapter feeds. */
  public Input input() {
    return program.inputs().stream()
        .filter(input -> input.name().equals(adapter.stream()))
        .findFirst()
        .orElseThrow();
  }

  /** What writes the topic that an output adapter reads. */
  public Operator.Sink sink() {
    return program.operators(Operator.Sink.class).stream()
        .filter(sink -> sink.source().channel().equals(adapter.stream()))
        .findFirst()
        .orElseThrow();
  }

  public Schema schema() {
    return isInput() ? input().schema() : program.channel(adapter.stream()).schema();
  }

  /** The stream as the program's text has it, rather than a copy that the planner made. */
  public String streamName() {
    if (!adapter.ownStream() || adapter.statement() != null) {
      return adapter.stream();
    }
    return program.operators().stream()
        .filter(operator -> operator.destinations().contains(adapter.stream()))
        .map(copy -> copy.sources().get(0).alias())
        .findFirst()
        .orElseThrow();
  }

  /** The file that it reads or writes, if it is a file adapter. */
  public @Nullable Path file() throws IOException {
    return adapter.type().equals("file") ? Reach.real(Path.of(setup("").require("PATH"))) : null;
  }

  public RowReader openReader(String id, @Nullable String position) throws IOException {
    AdapterSetup setup = setup(id);
    return switch (adapter.type()) {
      case "file" -> new FileSource(setup, input(), host, position);
      case "zmq" -> new ZmqSource(setup, host.recordBytes());
      case "kafka" -> new KafkaSource(setup, new KafkaTarget(setup, host), position);
      default -> ((InputPlugIn) type()).open(setup, position);
    };
  }

  public RowWriter openWriter(String id) throws IOException {
    Adapter.Statement statement = adapter.statement();
    if (statement != null) {
      return new StatementWriter(
          host.databases().require(statement.service()),
          statement,
          new AdapterSetup(id, host.deployed(), schema(), Map.of()));
    }
    AdapterSetup setup = setup(id);
    return switch (adapter.type()) {
      case "file" -> host.deployed() ? new DurableFileSink(setup) : new FileSink(setup);
      case "print" -> new PrintSink(streamName(), schema(), host.printer());
      case "zmq" -> new ZmqSink(setup, host.notes());
      case "kafka" -> new KafkaSink(setup, new KafkaTarget(setup, host), sink().key());
      default -> ((OutputPlugIn) type()).open(setup);
    };
  }

  public AdapterException failure(Exception cause) {
    return new AdapterException(this + ": " + why(cause), cause);
  }

  /** A failure in the user's terms. */
  public static String why(Throwable failure) {
    if (failure instanceof FileSystemException file && file.getReason() == null) {
      String reason =
          file instanceof NoSuchFileException
              ? "no such file or folder"
              : file instanceof AccessDeniedException
                  ? "permission denied"
                  : "something else has that name";
      return file.getFile() + ": " + reason;
    }
    Throwable told = failure;
    while (!(told instanceof IOException) && told.getCause() != null) {
      told = told.getCause();
    }
    return Objects.requireNonNullElse(told.getMessage(), told.toString());
  }

  @Override
  public String toString() {
    return adapter.statement() != null ? "EXECUTE STATEMENT" : "adapter " + adapter.name();
  }

  private @Nullable Path check() throws IOException {
    if (adapter.statement() != null) {
      return null;
    }
    AdapterSetup setup = setup("");
    if (adapter.type().equals("kafka")) {
      var unused = new KafkaTarget(setup, host);
    } else if (adapter.type().equals("file") && isInput()) {
      FileSource.options(setup);
    } else if (adapter.type().equals("zmq")) {
      ZmqSocket.address(setup);
    }
    return file();
  }

  private AdapterType type() throws IOException {
    return AdapterTypes.find(adapter.direction(), adapter.type())
        .orElseThrow(
            () ->
                new RefusedByTargetException(
                    "this node has no adapter of type %s: put its jar in the plug-in folder and restart"
                        .formatted(adapter.type())));
  }

  /** Checks the reach each time, since links and the node's configuration can change. */
  private AdapterSetup setup(String id) throws IOException {
    Map<String, String> values = new HashMap<>();
    for (AdapterProperty property : type().properties()) {
      String value = adapter.option(property.name()).orElse(null);
      if (value == null) {
        continue;
      }
      if (property.kind() == AdapterProperty.Kind.PATH) {
        value = host.reach().file(value, adapter.direction()).toString();
      } else if (property.kind() == AdapterProperty.Kind.ENDPOINT) {
        host.reach().requireEndpoints(value);
      }
      values.put(property.name(), value);
    }
    return new AdapterSetup(id, host.deployed(), schema(), values);
  }
}
