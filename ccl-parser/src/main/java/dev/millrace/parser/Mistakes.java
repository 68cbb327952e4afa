package dev.millrace.parser;

import dev.millrace.model.diagnostic.Diagnostic;
import dev.millrace.model.diagnostic.Span;
import dev.millrace.model.diagnostic.Spelling;
import dev.millrace.parser.grammar.CclLexer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.stream.Collectors;
import org.antlr.v4.runtime.CommonToken;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.misc.IntervalSet;

/**
 * Says in plain words why a statement does not parse. A guess at a small slip is offered only if
 * the statement parses further once the slip is mended.
 */
final class Mistakes {

  /** How many tokens before and after the failure a habit may cover. */
  private static final int NEARBY = 6;

  /** How many tokens past the failure a mended statement must parse. */
  private static final int CONVINCING = 3;

  private static final int MOST_CHOICES = 3;
  private static final int LONGEST_QUOTE = 40;

  private final Grammar<?> grammar;
  private final Lines lines;
  private final Sentence sentence;
  private final List<Token> tokens;
  private final Grammar.Failure failure;
  private final int at;

  Mistakes(Grammar<?> grammar, Lines lines, Sentence sentence, Grammar.Failure failure) {
    this.grammar = grammar;
    this.lines = lines;
    this.sentence = sentence;
    this.tokens = sentence.tokens();
    this.failure = failure;
    this.at = failure.index();
  }

  SyntaxError explain() {
    return unclosedText()
        .or(this::habit)
        .or(this::misspelling)
        .or(this::missingSemicolon)
        .or(this::extraComma)
        .or(this::reservedWord)
        .or(this::unbalancedParenthesis)
        .or(this::misplacedClause)
        .or(this::missingComma)
        .orElseGet(this::unexpected);
  }

  private Optional<SyntaxError> unclosedText() {
    for (int i = 0; i <= at && i < tokens.size(); i++) {
      String text = tokens.get(i).getText();
      if (sentence.type(i) == CclLexer.UNCLOSED_COMMENT) {
        return error(span(i), "this comment is never closed", "end it with */");
      }
      // A string that lacks its quote runs on to the next string, and the failure follows that.
      if ((sentence.type(i) == CclLexer.STRAY && "'\"`".contains(text))
          || (sentence.type(i) == CclLexer.STRING && text.contains("\n") && i >= at - 2)) {
        String quote = text.substring(0, 1);
        return error(
            span(i),
            "this quote is never closed",
            "end the text with " + quote + "; inside it, write that twice");
      }
    }
    return Optional.empty();
  }

  private Optional<SyntaxError> habit() {
    int from = Math.max(0, at - NEARBY);
    String words =
        tokens.subList(from, Math.min(tokens.size(), at + NEARBY)).stream()
            .map(token -> Habits.word(token.getText()))
            .collect(Collectors.joining(" ", from == 0 ? "" : " ", ""));
    int offset = from == 0 ? 0 : from - 1;
    for (Habits.Habit habit : Habits.ALL) {
      Matcher matcher = habit.words().matcher(words);
      while (matcher.find()) {
        int first = offset + spaces(words, matcher.start());
        int last = offset + spaces(words, matcher.end());
        if (first <= at && at <= last + 1) {
          Span span = lines.span(tokens.get(first), tokens.get(last));
          return Optional.of(
              new SyntaxError(Diagnostic.error(habit.code(), span, habit.problem(), habit.help())));
        }
      }
    }
    return Optional.empty();
  }

  private static int spaces(String words, int end) {
    return (int) words.chars().limit(end).filter(character -> character == ' ').count();
  }

  private Optional<SyntaxError> misspelling() {
    for (int i = at; i >= at - 2; i--) {
      if (sentence.type(i) != CclLexer.IDENTIFIER) {
        continue;
      }
      List<String> candidates = new ArrayList<>(Keywords.TYPES.keySet());
      for (int tries = 0; tries < MOST_CHOICES; tries++) {
        String keyword = Spelling.nearest(tokens.get(i).getText(), candidates).orElse(null);
        if (keyword == null) {
          break;
        }
        if (mends(
            i, 1, List.of(new CommonToken(Keywords.TYPES.getOrDefault(keyword, 0), keyword)))) {
          return error(span(i), quoted(i) + " is not a keyword", "did you mean " + keyword + "?");
        }
        candidates.remove(keyword);
      }
    }
    return Optional.empty();
  }

  private Optional<SyntaxError> missingSemicolon() {
    for (int i = at; i > 0 && i > at - NEARBY; i--) {
      boolean starts =
          switch (sentence.type(i)) {
            case CclLexer.CREATE, CclLexer.INSERT, CclLexer.SELECT, CclLexer.ON, CclLexer.IMPORT ->
                grammar.reach(tokens.subList(0, i)) == Integer.MAX_VALUE
                    && grammar.reach(tokens.subList(i, tokens.size())) > CONVINCING;
            default -> false;
          };
      if (starts
          || (i == at
              && sentence.type(1) == CclLexer.FUNCTION
              && mends(i, 0, List.of(new CommonToken(CclLexer.SEMICOLON, ";"))))) {
        return Optional.of(SyntaxError.missingSemicolon(lines.after(tokens.get(i - 1))));
      }
    }
    return Optional.empty();
  }

  private Optional<SyntaxError> extraComma() {
    return sentence.type(at - 1) == CclLexer.COMMA && mends(at - 1, 1, List.of())
        ? error(span(at - 1), "nothing follows this comma", "remove it")
        : Optional.empty();
  }

  private Optional<SyntaxError> reservedWord() {
    if (at < tokens.size()
        && Keywords.TYPES.containsValue(sentence.type(at))
        && mends(at, 1, List.of(new CommonToken(CclLexer.IDENTIFIER, "name")))
        && failure.expected().contains(CclLexer.IDENTIFIER)
        && !mayEnd()
        && !lacksValue()) {
      return error(
          span(at),
          quoted(at) + " is a reserved word",
          "as a name, put it in backticks: " + quoted(at));
    }
    return Optional.empty();
  }

  private boolean lacksValue() {
    return mends(at, 0, List.of(new CommonToken(CclLexer.INTEGER, "1")));
  }

  private Optional<SyntaxError> unbalancedParenthesis() {
    Deque<Integer> open = new ArrayDeque<>();
    for (int i = 0; i < tokens.size(); i++) {
      if (sentence.type(i) == CclLexer.OPEN) {
        open.push(i);
      } else if (sentence.type(i) == CclLexer.CLOSE && open.poll() == null && i == at) {
        return error(span(i), "this parenthesis closes nothing", "remove it, or add its `(`");
      }
    }
    return !open.isEmpty()
            && open.peek() < at
            && mends(at, 0, List.of(new CommonToken(CclLexer.CLOSE, ")")))
        ? error(
            span(open.element()),
            "this parenthesis is never closed",
            "add `)` after " + quoted(at - 1))
        : Optional.empty();
  }

  private Optional<SyntaxError> misplacedClause() {
    return switch (sentence.type(at)) {
      case CclLexer.KEEP,
          CclLexer.WINDOW,
          CclLexer.WHERE,
          CclLexer.GROUP,
          CclLexer.HAVING,
          CclLexer.ORDER,
          CclLexer.LIMIT ->
          tokens.subList(0, at).stream().anyMatch(token -> token.getType() == CclLexer.SELECT)
                  && grammar.reach(tokens.subList(0, at)) == Integer.MAX_VALUE
              ? error(
                  span(at),
                  quoted(at) + " is out of place",
                  "the order is SELECT, FROM with a KEEP after each source, WINDOW, WHERE, GROUP BY, HAVING, ORDER BY, LIMIT, OUTPUT")
              : Optional.empty();
      default -> Optional.empty();
    };
  }

  private Optional<SyntaxError> missingComma() {
    boolean inList = Forms.isInList(failure.rule()) && at > 0 && at < tokens.size();
    return inList && mends(at, 0, List.of(new CommonToken(CclLexer.COMMA, ",")))
        ? error(
            span(at),
            quoted(at) + " cannot follow " + quoted(at - 1),
            "is a comma or an operator missing?")
        : Optional.empty();
  }

  private SyntaxError unexpected() {
    String help = Forms.of(failure.rule(), sentence);
    String wanted = wanted();
    if (at == 0) {
      return SyntaxError.of(span(0), "a statement cannot start with " + quoted(0), help);
    }
    if (at == tokens.size()) {
      String problem =
          wanted.isEmpty()
              ? "the statement ends too soon"
              : wanted + " must follow " + quoted(at - 1);
      return SyntaxError.of(lines.after(tokens.get(at - 1)), problem, help);
    }
    return SyntaxError.of(
        span(at),
        wanted.isEmpty()
            ? quoted(at) + " cannot follow " + quoted(at - 1)
            : "expected " + wanted + ", but found " + quoted(at),
        help);
  }

  /** What must come next, in a few words; empty if too much could. */
  private String wanted() {
    IntervalSet expected = failure.expected();
    if (mayEnd()) {
      return "";
    }
    if (expected.contains(CclLexer.NULL) && expected.contains(CclLexer.INTEGER)) {
      return "a value";
    }
    if (expected.contains(CclLexer.IDENTIFIER)) {
      return Forms.wantsType(failure.rule()) ? "a type" : "a name";
    }
    return expected.size() > MOST_CHOICES
        ? ""
        : expected.toList().stream().map(Mistakes::describe).collect(Collectors.joining(" or "));
  }

  private boolean mayEnd() {
    return failure.expected().contains(Token.EOF) || failure.expected().contains(Token.EPSILON);
  }

  private static String describe(int type) {
    return switch (type) {
      case CclLexer.STRING -> "a string in quotes";
      case CclLexer.INTEGER -> "a whole number";
      case CclLexer.UNIT -> "a unit of time";
      default -> {
        String name = CclLexer.VOCABULARY.getDisplayName(type).replace("'", "");
        yield Character.isLetter(name.charAt(0)) ? name : "`" + name + "`";
      }
    };
  }

  /** Whether the statement parses well past the failure with some tokens replaced. */
  private boolean mends(int index, int removed, List<Token> added) {
    List<Token> mended = new ArrayList<>(tokens);
    mended.subList(index, index + removed).clear();
    mended.addAll(index, added);
    return grammar.reach(mended) >= at + CONVINCING + added.size() - removed;
  }

  private Span span(int index) {
    return lines.span(tokens.get(index));
  }

  private String quoted(int index) {
    String text = tokens.get(index).getText().replace("`", "");
    if (sentence.type(index) == CclLexer.STRAY
        && text.codePoints().anyMatch(code -> code <= ' ' || code > '~')) {
      return "the character U+%04X".formatted(text.codePointAt(0));
    }
    return "`"
        + (text.length() > LONGEST_QUOTE ? text.substring(0, LONGEST_QUOTE) + "..." : text)
        + "`";
  }

  private static Optional<SyntaxError> error(Span span, String problem, String help) {
    return Optional.of(SyntaxError.of(span, problem, help));
  }
}
