package dev.millrace.parser;

import dev.millrace.model.diagnostic.Span;
import dev.millrace.parser.ast.Name;
import dev.millrace.parser.grammar.CclLexer;
import java.util.Arrays;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;

/** The lines of a file, which turn tokens into spans and names. */
final class Lines {
  private final String file;
  private final String[] lines;
  private final int[] lengths;

  Lines(String file, String text) {
    this.file = file;
    this.lines = text.split("\n", -1);
    this.lengths =
        Arrays.stream(lines).mapToInt(line -> line.codePointCount(0, line.length())).toArray();
  }

  Span start() {
    return new Span(file, 1, 1, 1, lines[0]);
  }

  Span span(Token token) {
    return span(token, token);
  }

  Span span(ParserRuleContext node) {
    return span(node.getStart(), node.getStop());
  }

  /** From one token to another, or to the end of the line if the other is on a later one. */
  Span span(Token first, Token last) {
    int line = first.getLine() - 1;
    int start = first.getCharPositionInLine();
    int length = Math.min(last.getStopIndex() - first.getStartIndex() + 1, lengths[line] - start);
    return new Span(file, line + 1, start + 1, length, lines[line]);
  }

  /** The place just behind a token. */
  Span after(Token token) {
    Span span = span(token);
    return new Span(file, span.line(), span.column() + span.length(), 1, span.lineText());
  }

  Name name(ParserRuleContext node) {
    return name(node.getStart());
  }

  Name name(Token token) {
    return new Name(text(token), span(token));
  }

  /** The text of a token without its quotes or its dollar sign. */
  static String text(Token token) {
    String text = token.getText();
    return switch (token.getType()) {
      case CclLexer.STRING, CclLexer.QUOTED_NAME -> {
        String quote = text.substring(0, 1);
        yield text.substring(1, text.length() - 1).replace(quote + quote, quote);
      }
      case CclLexer.DOLLAR_NAME -> text.substring(1);
      default -> text;
    };
  }
}
