package dev.millrace.connectors.file;

import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** How people and their tools spell truth values, and the lack of a value that is not text. */
final class Words {
  private static final Set<String> NULLS =
      Set.of("null", "\\n", "na", "n/a", "#n/a", "nan", "none", "nil", "nat", "<na>", "-");
  private static final int LONGEST_NULL = 4;

  private Words() {}

  static boolean isNull(String text) {
    return text.length() <= LONGEST_NULL && NULLS.contains(text.toLowerCase(Locale.ROOT));
  }

  static @Nullable Boolean truth(String text) {
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "true", "t", "yes", "y", "on", "1", "wahr", "vrai" -> Boolean.TRUE;
      case "false", "f", "no", "n", "off", "0", "falsch", "faux" -> Boolean.FALSE;
      default -> null;
    };
  }
}
