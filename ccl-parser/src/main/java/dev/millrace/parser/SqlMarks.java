package dev.millrace.parser;

import dev.millrace.model.diagnostic.Span;
import dev.millrace.parser.ast.Name;
import dev.millrace.parser.ast.Sql;
import dev.millrace.parser.ast.Term;
import dev.millrace.parser.grammar.CclLexer;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.CommonToken;
import org.antlr.v4.runtime.Token;

/** Finds the {@code ?name} marks of SQL text, outside its strings, quoted names and comments. */
final class SqlMarks {
  private static final String NAME = "[\\p{L}_][\\p{L}\\p{M}\\p{N}_]*+|`[^`\\n]++`";
  private static final Pattern MARK =
      Pattern.compile("\\?(?:\\$(%1$s)|(%1$s)(?:\\.(%1$s))?)".formatted(NAME));
  private static final Pattern DOLLAR_QUOTE = Pattern.compile("\\$(?:[A-Za-z_]\\w*+)?\\$");

  private final Lines lines;
  private final Token token;
  private final String text;

  // A cursor that turns an index of the text into a place in the file, in one pass.
  private int cursor;
  private int line;
  private int column;

  private SqlMarks(Lines lines, Token token) {
    this.lines = lines;
    this.token = token;
    text = token.getText().substring(2, token.getText().length() - 2);
    line = token.getLine();
    column = token.getCharPositionInLine() + 2;
  }

  static Sql read(Lines lines, Token service, Token sql) {
    return new SqlMarks(lines, sql).read(lines.name(service));
  }

  private Sql read(Name service) {
    if (text.isBlank()) {
      throw SyntaxError.of(lines.span(token), "there is no SQL here", "write it between [[ and ]]");
    }
    StringBuilder jdbc = new StringBuilder();
    List<Term> marks = new ArrayList<>();
    Matcher mark = MARK.matcher(text);
    int at = 0;
    while (at < text.length()) {
      if (text.charAt(at) != '?' || text.startsWith("??", at)) {
        int end = endOfPiece(at);
        jdbc.append(text, at, end);
        at = end;
      } else if (mark.region(at, text.length()).lookingAt()) {
        marks.add(term(mark));
        jdbc.append('?');
        at = mark.end();
      } else {
        throw SyntaxError.of(
            span(at, at + 1),
            "this ? does not say what it stands for",
            "write ?column or ?$parameter; PostgreSQL's own ? operator is written ??");
      }
    }
    return new Sql(service, jdbc.toString().strip(), marks, lines.span(token));
  }

  private Term term(Matcher mark) {
    Span span = span(mark.start(), mark.end());
    if (mark.group(1) != null) {
      return new Term.Parameter(name(mark.group(1), span));
    }
    return mark.group(3) == null
        ? new Term.Reference(null, name(mark.group(2), span), span)
        : new Term.Reference(name(mark.group(2), span), name(mark.group(3), span), span);
  }

  private static Name name(String written, Span span) {
    return new Name(written.replace("`", ""), span);
  }

  /** The end of the string, quoted name, comment or single character that starts here. */
  private int endOfPiece(int at) {
    char first = text.charAt(at);
    if (first == '\'' && at > 0 && "eE".indexOf(text.charAt(at - 1)) >= 0 && !followsWord(at - 1)) {
      return endOfEscapedString(at);
    }
    if (first == '\'' || first == '"' || first == '`') {
      return after(String.valueOf(first), at, 1);
    }
    if (text.startsWith("--", at)) {
      int end = text.indexOf('\n', at);
      return end < 0 ? text.length() : end;
    }
    if (text.startsWith("/*", at)) {
      return after("*/", at, 2);
    }
    if (first == '$' && !followsWord(at)) {
      Matcher quote = DOLLAR_QUOTE.matcher(text).region(at, text.length());
      if (quote.lookingAt()) {
        return after(quote.group(), at, quote.group().length());
      }
    }
    return at + (first == '?' ? 2 : 1);
  }

  private boolean followsWord(int at) {
    return at > 0 && (Character.isLetterOrDigit(text.charAt(at - 1)) || text.charAt(at - 1) == '_');
  }

  private int endOfEscapedString(int start) {
    int at = start + 1;
    while (at < text.length()) {
      if (text.charAt(at) == '\\' || text.startsWith("''", at)) {
        at += 2;
      } else if (text.charAt(at++) == '\'') {
        return at;
      }
    }
    throw unclosed(start, "'");
  }

  private int after(String closing, int start, int opening) {
    int end = text.indexOf(closing, start + opening);
    if (end < 0) {
      throw unclosed(start, closing);
    }
    return end + closing.length();
  }

  private SyntaxError unclosed(int start, String closing) {
    return SyntaxError.of(
        span(start, start + 1),
        "this is still open where the SQL ends, at the first ]]",
        "close it with " + closing + "; to have two brackets inside the SQL, keep them apart");
  }

  private Span span(int from, int to) {
    for (; cursor < from; cursor += Character.charCount(text.codePointAt(cursor))) {
      boolean newLine = text.charAt(cursor) == '\n';
      line += newLine ? 1 : 0;
      column = newLine ? 0 : column + 1;
    }
    CommonToken place = new CommonToken(CclLexer.MARK);
    place.setLine(line);
    place.setCharPositionInLine(column);
    place.setStartIndex(0);
    place.setStopIndex(text.codePointCount(from, to) - 1);
    return lines.span(place);
  }
}
