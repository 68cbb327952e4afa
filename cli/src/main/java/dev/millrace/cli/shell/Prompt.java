package dev.millrace.cli.shell;

import dev.millrace.cli.terminal.Terminal;
import dev.millrace.server.status.Release;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.CountDownLatch;
import org.jline.reader.EOFError;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.ParsedLine;
import org.jline.reader.UserInterruptException;
import org.jline.reader.impl.DefaultParser;
import org.jline.terminal.Terminal.Signal;
import org.jline.terminal.TerminalBuilder;

/** Reads statements from a person, with editing, history, completion and highlighting. */
final class Prompt {
  private static final String HISTORY_VARIABLE = "MILLRACE_HISTORY";

  /** How long a statement gets to end after Ctrl-C. Then it is left to end by itself, unheard. */
  private static final long PATIENCE_MILLIS = 1_500;

  private final Terminal terminal;
  private final Session session;

  Prompt(Terminal terminal, Session session) {
    this.terminal = terminal;
    this.session = session;
  }

  void run() throws IOException, InterruptedException {
    try (var screen =
        TerminalBuilder.builder().system(true).dumb(true).graphemeCluster(false).build()) {
      Suggestions suggestions = new Suggestions(session);
      LineReader reader = reader(screen, suggestions);
      terminal.say(
          "Millrace " + Release.version() + ". HELP lists what you can type, and Ctrl-D exits.");
      while (!session.hasEnded()) {
        try {
          String text =
              reader.readLine(Objects.requireNonNullElse(session.project(), "millrace") + "> ");
          executeUntilCtrlC(text, screen);
          suggestions.forget();
        } catch (UserInterruptException abandoned) {
          // Ctrl-C at the prompt gives up what was typed.
        } catch (EndOfFileException end) {
          return;
        }
      }
    }
  }

  private LineReader reader(org.jline.terminal.Terminal screen, Suggestions suggestions) {
    String history = terminal.variable(HISTORY_VARIABLE);
    LineReaderBuilder builder =
        LineReaderBuilder.builder()
            .terminal(screen)
            .appName("millrace")
            .parser(new StatementParser())
            .completer(suggestions)
            .variable(LineReader.SECONDARY_PROMPT_PATTERN, "%P.> ")
            .variable(
                LineReader.HISTORY_FILE,
                history != null
                    ? Path.of(history)
                    : Path.of(System.getProperty("user.home"), ".millrace_history"))
            .option(LineReader.Option.CASE_INSENSITIVE, true)
            // Or != would recall a command, and a backslash would vanish.
            .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true);
    if (terminal.variable("NO_COLOR") == null) {
      builder.highlighter(new Colours());
    }
    return builder.build();
  }

  private void executeUntilCtrlC(String text, org.jline.terminal.Terminal screen)
      throws InterruptedException {
    Cutoff cutoff = new Cutoff();
    Terminal own = terminal.through(cutoff::guard);
    CountDownLatch over = new CountDownLatch(1);
    Thread worker =
        new Thread(
            () -> {
              try {
                session.execute(text, own);
              } finally {
                over.countDown();
              }
            },
            "millrace-statement");
    worker.setDaemon(true);
    var usual =
        screen.handle(
            Signal.INT,
            signal -> {
              cutoff.cut();
              // The terminal has echoed ^C, and the prompt would follow it on its line.
              terminal.say("");
              over.countDown();
            });
    try {
      worker.start();
      over.await();
      worker.interrupt();
      worker.join(PATIENCE_MILLIS);
    } finally {
      screen.handle(Signal.INT, usual);
    }
  }

  /** Keeps Enter from ending a query before its semicolon, and cuts words as SQL does. */
  private static final class StatementParser extends DefaultParser {
    StatementParser() {
      setEscapeChars(null);
    }

    @Override
    public ParsedLine parse(String line, int cursor, ParseContext context) {
      if (context == ParseContext.ACCEPT_LINE && !Tokens.isComplete(line)) {
        throw new EOFError(-1, -1, "a query ends with a semicolon", "");
      }
      return super.parse(line, cursor, context);
    }

    @Override
    public boolean isDelimiterChar(CharSequence buffer, int position) {
      return super.isDelimiterChar(buffer, position)
          || ",;()=<>+*".indexOf(buffer.charAt(position)) >= 0;
    }
  }
}
