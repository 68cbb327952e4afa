package dev.millrace.server.log;

import dev.millrace.server.settings.Secrets;
import java.io.PrintWriter;
import java.io.StringWriter;
import org.apache.logging.log4j.core.Appender;
import org.apache.logging.log4j.core.LogEvent;
import org.apache.logging.log4j.core.appender.AbstractAppender;
import org.apache.logging.log4j.core.config.Property;
import org.apache.logging.log4j.core.impl.Log4jLogEvent;
import org.apache.logging.log4j.message.SimpleMessage;

/** Passes events on with the secrets in their messages and stack traces hidden. */
final class HidingAppender extends AbstractAppender {
  private final Appender target;
  private final boolean traces;

  HidingAppender(Appender target, boolean traces) {
    super("hiding-" + target.getName(), null, null, true, Property.EMPTY_ARRAY);
    this.target = target;
    this.traces = traces;
  }

  @Override
  public void append(LogEvent event) {
    // A line break in a user's text must not begin what looks like another entry.
    String message = Secrets.hide(event.getMessage().getFormattedMessage());
    StringWriter text = new StringWriter().append(message.replace("\n", "\n\t"));
    if (traces && event.getThrown() != null) {
      event.getThrown().printStackTrace(new PrintWriter(text.append("\n\t")));
    }
    target.append(
        Log4jLogEvent.newBuilder()
            .setLevel(event.getLevel())
            .setLoggerName(event.getLoggerName())
            .setThreadName(event.getThreadName())
            .setTimeMillis(event.getTimeMillis())
            .setMessage(new SimpleMessage(Secrets.hide(text.toString()).stripTrailing()))
            .build());
  }
}
