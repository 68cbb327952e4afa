package dev.millrace.model.adapter;

import dev.millrace.model.text.MalformedTextException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A host, in lower case and as it was written, and a TCP port. */
public record Endpoint(String host, int port) {
  private static final Pattern FORM =
      Pattern.compile("(?:tcp://)?([a-z0-9._-]+|\\*|\\[[0-9a-f:.]+\\]):(\\d{1,5})");

  /** Reads a list with commas between, or throws {@link MalformedTextException}. */
  public static List<Endpoint> parseAll(String text) {
    return Arrays.stream(text.split(",", -1)).map(Endpoint::parse).toList();
  }

  private static Endpoint parse(String text) {
    Matcher parts = FORM.matcher(text.strip().toLowerCase(Locale.ROOT));
    int port = parts.matches() ? Integer.parseInt(parts.group(2)) : 0;
    if (port < 1 || port > 65_535) {
      throw new MalformedTextException(text, "an endpoint", "write host:port or tcp://host:port");
    }
    return new Endpoint(parts.group(1), port);
  }

  @Override
  public String toString() {
    return host + ":" + port;
  }
}
