package dev.millrace.cli.local;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.cli.common.CommandFailure;
import dev.millrace.cli.terminal.Terminal;
import dev.millrace.connectors.adapter.Attachment;
import dev.millrace.connectors.adapter.LocalInputs;
import dev.millrace.connectors.adapter.LocalOutputs;
import dev.millrace.connectors.adapter.Surroundings;
import dev.millrace.connectors.jdbc.JdbcDatabases;
import dev.millrace.engine.database.Databases;
import dev.millrace.engine.local.LocalRun;
import dev.millrace.engine.local.RunListener;
import dev.millrace.model.plan.Adapter;
import dev.millrace.model.plan.Program;
import dev.millrace.server.log.Logs;
import dev.millrace.server.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;

/** The adapters and databases of {@code millrace run}. An {@code --input} replaces an adapter. */
final class RunAdapters implements AutoCloseable {
  private static final long PAUSE_MILLIS = 10;
  private static final long CATCH_UP_NANOS = Duration.ofMillis(200).toNanos();

  private final Program program;
  private final Surroundings host;
  private final LocalInputs inputs;
  private final List<String> fed;
  private final boolean live;

  /** Opens the inputs. The paths are those of {@code --input}, for each input stream. */
  RunAdapters(Program program, List<List<String>> paths, Settings settings, Terminal terminal) {
    this.program = program;
    if (!program.adapters().isEmpty() || !program.databases().isEmpty()) {
      Logs.silence();
    }
    host =
        Surroundings.local(
            new JdbcDatabases(settings.outside().services(), false),
            settings.registry().client(),
            settings.outside().kafka(),
            settings.limits().recordBytes(),
            lines -> terminal.print(new String(lines, 0, lines.length - 1, UTF_8)),
            note -> terminal.say("note: " + note));
    Attachment.check(program, host);
    List<Attachment> all = Attachment.of(program, host);
    all.stream().filter(each -> !each.isInput()).forEach(each -> refuseToOverwrite(each, paths));
    List<Attachment> feeding =
        all.stream()
            .filter(Attachment::isInput)
            .filter(each -> paths.get(program.inputs().indexOf(each.input())).isEmpty())
            .toList();
    fed = feeding.stream().map(each -> each.adapter().stream()).toList();
    live = feeding.stream().map(Attachment::adapter).anyMatch(LocalInputs::isLive);
    inputs = new LocalInputs(feeding, live ? Clock.systemUTC() : null, true);
  }

  /** Whether an input adapter is attached to the stream. */
  static boolean hasInputAdapter(Program program, String stream) {
    return program.adapters().stream()
        .anyMatch(
            each -> each.direction() == Adapter.Direction.INPUT && each.stream().equals(stream));
  }

  /** Whether the output stream exists only for an adapter, or one prints it already. */
  static boolean isAdaptersOwn(Program program, String stream) {
    return program.adapters().stream()
        .anyMatch(
            each ->
                each.stream().equals(stream) && (each.ownStream() || each.type().equals("print")));
  }

  Databases databases() {
    return host.databases();
  }

  boolean feeds(String stream) {
    return fed.contains(stream);
  }

  /** Opens the outputs, which the caller closes. */
  LocalOutputs outputsBefore(RunListener printer) {
    return new LocalOutputs(program, host, printer);
  }

  /** Returns when every input adapter has ended, which a socket or a topic never does. */
  void feed(LocalRun run, Runnable catchUp) throws InterruptedException {
    long caughtUp = System.nanoTime();
    while (!inputs.hasEnded()) {
      boolean pause = !inputs.offerTo(run) && !inputs.hasEnded();
      if (pause) {
        inputs.pause(run);
        Thread.sleep(PAUSE_MILLIS);
      }
      if (pause || (live && System.nanoTime() - caughtUp > CATCH_UP_NANOS)) {
        catchUp.run();
        caughtUp = System.nanoTime();
      }
    }
  }

  @Override
  public void close() {
    inputs.close();
    host.databases().close();
  }

  private static void refuseToOverwrite(Attachment output, List<List<String>> inputs) {
    try {
      Path file = output.file();
      for (String input : inputs.stream().flatMap(List::stream).toList()) {
        if (file != null
            && Files.isRegularFile(file)
            && Files.exists(Path.of(input))
            && Files.isSameFile(file, Path.of(input))) {
          throw CommandFailure.wrong(output + " would write to " + input + ", which is an --input");
        }
      }
    } catch (IOException e) {
      throw output.failure(e);
    }
  }
}
