package dev.millrace.parser;

import dev.millrace.parser.ast.Name;
import dev.millrace.parser.grammar.CclLexer;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.Token;

/** The tokens of one statement, without its semicolon, and what they tell without parsing. */
record Sentence(List<Token> tokens) {
  /** As in {@code CREATE PUBLIC MASTER WINDOW}. */
  private static final int MOST_WORDS_BEFORE_NAME = 4;

  /** Cuts at the semicolons that are outside braces and the bodies of functions. */
  static List<Sentence> split(List<Token> tokens) {
    List<Sentence> sentences = new ArrayList<>();
    int start = 0;
    int braces = 0;
    boolean inFunction = false;
    for (int i = 0; i <= tokens.size(); i++) {
      int type = i < tokens.size() ? tokens.get(i).getType() : Token.EOF;
      if (type == CclLexer.FUNCTION && i > start) {
        int before = tokens.get(i - 1).getType();
        inFunction = before == CclLexer.CREATE || (inFunction && before != CclLexer.END);
      } else if (type == CclLexer.OPEN_BRACE || type == CclLexer.CLOSE_BRACE) {
        braces += type == CclLexer.OPEN_BRACE ? 1 : -1;
        inFunction = false;
        if (braces == 0) {
          // The brace that closes a body needs no semicolon.
          sentences.add(new Sentence(tokens.subList(start, i + 1)));
          start = i + 1;
        }
      } else if (type == Token.EOF || (type == CclLexer.SEMICOLON && braces <= 0 && !inFunction)) {
        if (i > start) {
          sentences.add(new Sentence(tokens.subList(start, i)));
        }
        start = i + 1;
        braces = 0;
      }
    }
    return sentences;
  }

  /** The type of a token; EOF outside the statement. */
  int type(int index) {
    return index >= 0 && index < tokens.size() ? tokens.get(index).getType() : Token.EOF;
  }

  boolean isQuery() {
    return type(0) == CclLexer.SELECT || type(0) == CclLexer.OPEN;
  }

  /** Whether it certainly declares nothing, even if a semicolon is missing in it. */
  boolean onlyWrites() {
    return (isQuery()
            || type(0) == CclLexer.INSERT
            || type(0) == CclLexer.PATTERN
            || type(0) == CclLexer.ON)
        && tokens.stream()
            .map(Token::getType)
            .noneMatch(
                type ->
                    type == CclLexer.CREATE
                        || type == CclLexer.IMPORT
                        || type == CclLexer.UNCLOSED_COMMENT);
  }

  List<Token> stringsAfter(int keyword) {
    List<Token> strings = new ArrayList<>();
    for (int i = 1; i < tokens.size(); i++) {
      if (type(i) == CclLexer.STRING && type(i - 1) == keyword) {
        strings.add(tokens.get(i));
      }
    }
    return strings;
  }

  /** The keys of the streams and windows that it declares or feeds. */
  List<String> relations() {
    List<String> keys = new ArrayList<>();
    if (isQuery()) {
      keys.add(Name.key(StatementBuilder.RESULT));
    }
    if (type(0) == CclLexer.PATTERN && type(1) == CclLexer.OPEN && tokens.size() > 2) {
      keys.add(Name.key(Lines.text(tokens.get(2))));
    }
    boolean inArms = type(0) == CclLexer.INSERT && type(1) == CclLexer.WHEN;
    int parentheses = 0;
    int choices = 0;
    for (int i = 0; i + 1 < tokens.size() && type(i) != CclLexer.OPEN_BRACE; i++) {
      boolean nameFollows = false;
      switch (type(i)) {
        case CclLexer.OPEN -> parentheses++;
        case CclLexer.CLOSE -> parentheses--;
        case CclLexer.CASE, CclLexer.IF -> choices += type(i - 1) == CclLexer.END ? 0 : 1;
        case CclLexer.END -> choices = Math.max(0, choices - 1);
        case CclLexer.SELECT -> inArms &= parentheses > 0;
        case CclLexer.THEN, CclLexer.ELSE -> nameFollows = inArms && choices == 0;
        case CclLexer.STREAM, CclLexer.WINDOW ->
            nameFollows =
                type(0) == CclLexer.CREATE
                    && i < MOST_WORDS_BEFORE_NAME
                    && (type(i + 1) != CclLexer.AGGREGATE
                        || type(i + 3) != CclLexer.OPEN
                        || type(i + 2) == CclLexer.SCHEMA);
        default -> nameFollows = type(i) == CclLexer.INTO;
      }
      if (nameFollows) {
        keys.add(Name.key(Lines.text(tokens.get(i + 1))));
      }
    }
    return keys;
  }
}
