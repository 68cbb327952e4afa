package dev.millrace.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.Console;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The streams and the environment of one command. All text is UTF-8, whatever the locale. Rows and
 * programs come from anywhere, so control characters reach a person's screen only as escapes.
 */
public final class Terminal {
  private static final String ERASE_REST_OF_LINE = "\u001b[K";

  private final InputStream in;
  private final OutputStream out;
  private final PrintStream err;
  private final boolean interactive;
  private final Map<String, String> environment;
  private boolean showsProgress;
  private volatile boolean progressShown;

  /** {@code interactive} says that a person reads {@code out}. */
  public Terminal(
      InputStream in,
      OutputStream out,
      OutputStream err,
      boolean interactive,
      Map<String, String> environment) {
    this.in = in;
    this.out = new BufferedOutputStream(out, 1 << 16);
    this.err = new PrintStream(err, true, UTF_8);
    this.interactive = interactive;
    this.environment = Map.copyOf(environment);
  }

  /** This process's. Java cannot tell whether stdout alone is a terminal, so the launcher says. */
  public static Terminal ofProcess() {
    // System.out would swallow the failure that says that a pipe was closed.
    Terminal terminal =
        new Terminal(
            System.in,
            new FileOutputStream(FileDescriptor.out),
            new FileOutputStream(FileDescriptor.err),
            Boolean.getBoolean("millrace.terminal"),
            System.getenv());
    return Boolean.getBoolean("millrace.progress") ? terminal.withProgress() : terminal;
  }

  /** Says that a person reads stderr, so that it may show a progress bar. */
  public Terminal withProgress() {
    showsProgress = true;
    return this;
  }

  /** Shows a line that the next one replaces, if a person reads stderr. */
  public void progress(String text) {
    if (showsProgress) {
      flush();
      err.print("\r" + oneLine(text) + ERASE_REST_OF_LINE);
      progressShown = true;
    }
  }

  public void clearProgress() {
    if (progressShown) {
      progressShown = false;
      err.print("\r" + ERASE_REST_OF_LINE);
    }
  }

  /** The same streams, as if a person read them, with another environment. */
  public Terminal shownWith(Map<String, String> otherEnvironment) {
    return new Terminal(in, out, err, true, otherEnvironment);
  }

  /** The same output, with nothing to read and with another environment. */
  public Terminal withoutInput(Map<String, String> otherEnvironment) {
    return new Terminal(InputStream.nullInputStream(), out, err, interactive, otherEnvironment);
  }

  /** The same, with all that is written passing through a filter. */
  public Terminal through(UnaryOperator<OutputStream> filter) {
    return new Terminal(in, filter.apply(out), filter.apply(err), interactive, environment);
  }

  public InputStream in() {
    return in;
  }

  public boolean interactive() {
    return interactive;
  }

  /** Where a password can be typed unseen, or null if no person is there. */
  public @Nullable Console console() {
    return interactive ? System.console() : null;
  }

  public Map<String, String> environment() {
    return environment;
  }

  public @Nullable String variable(String name) {
    return environment.get(name);
  }

  /** Writes one or more lines of results. Throws {@link OutputException}. */
  public void print(String text) {
    if (interactive) {
      clearProgress();
    }
    write((interactive ? escaped(text, true) : text).getBytes(UTF_8));
  }

  /** Writes a line of results that is in UTF-8 already. */
  public void print(byte[] line) {
    if (interactive) {
      print(new String(line, UTF_8));
    } else {
      write(line);
    }
  }

  public void flush() {
    try {
      out.flush();
    } catch (IOException e) {
      throw new OutputException(e);
    }
  }

  /** Writes one or more lines of anything but results. */
  public void say(String text) {
    clearProgress();
    err.println(escaped(text, true));
  }

  /** Text from a row, made fit for one line. */
  public static String oneLine(String text) {
    return escaped(text, false);
  }

  /** Such as "1 row" or "39,244 rows". */
  public static String count(long count, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
  }

  private void write(byte[] line) {
    try {
      out.write(line);
      out.write('\n');
    } catch (IOException e) {
      throw new OutputException(e);
    }
  }

  /** The escapes are JSON's, so that JSON stays valid. */
  private static String escaped(String text, boolean keepLayout) {
    StringBuilder safe = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == '\n' || c == '\t') {
        safe.append(keepLayout ? String.valueOf(c) : c == '\n' ? "\\n" : "\\t");
      } else if (Character.isISOControl(c) || reordersText(c)) {
        safe.append("\\u%04x".formatted((int) c));
      } else {
        safe.append(c);
      }
    }
    return safe.toString();
  }

  private static boolean reordersText(char c) {
    return (c >= 0x202A && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
  }
}
