package dev.millrace.cli.shell;

import dev.millrace.parser.Keywords;
import java.util.Locale;
import org.jline.reader.Highlighter;
import org.jline.reader.LineReader;
import org.jline.utils.AttributedString;
import org.jline.utils.AttributedStringBuilder;
import org.jline.utils.AttributedStyle;

/** Highlights a query as it is typed. Of any other statement it marks the first word. */
final class Colours implements Highlighter {
  private static final AttributedStyle KEYWORD =
      AttributedStyle.BOLD.foreground(AttributedStyle.BLUE);

  @Override
  public AttributedString highlight(LineReader reader, String buffer) {
    AttributedStringBuilder line = new AttributedStringBuilder();
    boolean query = Tokens.isQuery(buffer);
    for (Tokens.Token token : Tokens.all(buffer)) {
      AttributedStyle plain = token.start() == 0 ? AttributedStyle.BOLD : AttributedStyle.DEFAULT;
      line.styled(query ? style(token) : plain, token.text().replaceAll("[\\p{Cc}&&[^\\n]]", " "));
    }
    return line.toAttributedString();
  }

  private static AttributedStyle style(Tokens.Token token) {
    return switch (token.kind()) {
      case WORD ->
          Keywords.TYPES.containsKey(token.text().toUpperCase(Locale.ROOT))
              ? KEYWORD
              : AttributedStyle.DEFAULT;
      case STRING -> AttributedStyle.DEFAULT.foreground(AttributedStyle.GREEN);
      case NUMBER -> AttributedStyle.DEFAULT.foreground(AttributedStyle.MAGENTA);
      case COMMENT -> AttributedStyle.DEFAULT.faint();
      case SPACE, QUOTED_NAME, SYMBOL -> AttributedStyle.DEFAULT;
    };
  }
}
