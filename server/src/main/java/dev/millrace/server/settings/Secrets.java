package dev.millrace.server.settings;

import java.util.Comparator;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The secrets in this process's settings. Millrace prints none, but a library's exception may quote
 * one, so every log line and every failure that is shown passes through {@link #hide}.
 */
public final class Secrets {
  private static final String HIDDEN = "[hidden]";

  /** A shorter one is part of so many words that hiding it would point it out. */
  private static final int SHORTEST = 4;

  private static final Pattern SECRET_KEY =
      Pattern.compile("(?i).*(password|secret|jaas\\.config|keystore\\.key|user\\.info)");
  private static final Pattern OPTION =
      Pattern.compile(
          "(?i)(?:password|pwd|secret|token)\\w*\\s*=\\s*(?:\"([^\"]*)\"|'([^']*)'|([^\\s;&]+))"
              + "|://[^/:@\\s]*:([^/@\\s]+)@");

  /** The longest first, so that one which holds another is hidden whole. */
  private static final Set<String> ALL =
      new ConcurrentSkipListSet<>(
          Comparator.comparing(String::length).reversed().thenComparing(Comparator.naturalOrder()));

  private Secrets() {}

  public static void add(String secret) {
    if (secret.length() >= SHORTEST) {
      ALL.add(secret);
    }
  }

  /** Adds the passwords inside a URL or a JAAS line. */
  public static void addWithin(String text) {
    for (Matcher option = OPTION.matcher(text); option.find(); ) {
      for (int group = 1; group <= option.groupCount(); group++) {
        if (option.group(group) != null) {
          add(option.group(group));
        }
      }
    }
  }

  /** Adds what is secret in a setting of another library, going by its key. */
  static void addSetting(String key, String value) {
    if (SECRET_KEY.matcher(key).matches()) {
      add(value);
    }
    addWithin(value);
  }

  public static String hide(String text) {
    String shown = text;
    for (String secret : ALL) {
      shown = shown.replace(secret, HIDDEN);
    }
    return shown;
  }
}
