package dev.millrace.parser;

import dev.millrace.parser.ast.Name;
import dev.millrace.parser.grammar.CclParser;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.antlr.v4.runtime.BailErrorStrategy;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.ListTokenSource;
import org.antlr.v4.runtime.NoViableAltException;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.RuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.TokenStream;
import org.antlr.v4.runtime.atn.ATNConfigSet;
import org.antlr.v4.runtime.atn.ParserATNSimulator;
import org.antlr.v4.runtime.atn.PredictionMode;
import org.antlr.v4.runtime.misc.IntervalSet;
import org.antlr.v4.runtime.misc.ParseCancellationException;
import org.jspecify.annotations.Nullable;

/** Runs one rule of the generated parser over the tokens of a statement. */
final class Grammar<T> {
  /**
   * The first token that no reading of the statement can take.
   *
   * @param expected the types of token that could have stood there
   * @param rule the rule that was being read
   */
  record Failure(int index, IntervalSet expected, RuleContext rule) {}

  /** Explaining a failure parses a statement many times, which a huge one is not worth. */
  private static final int LONGEST_TRIAL = 10_000;

  private final Function<CclParser, T> rule;
  private final Set<String> relations;
  private final Lines lines;
  private final TextLimits limits;

  Grammar(Function<CclParser, T> rule, Set<String> relations, Lines lines, TextLimits limits) {
    this.rule = rule;
    this.relations = relations;
    this.lines = lines;
    this.limits = limits;
  }

  /** Tries the quick prediction first; it never accepts what the full one would read otherwise. */
  T parse(List<Token> tokens, Function<Failure, SyntaxError> explain) {
    checkParentheses(tokens);
    Optional<T> quick = new Attempt(tokens, PredictionMode.SLL).run();
    if (quick.isPresent()) {
      return quick.get();
    }
    Attempt full = new Attempt(tokens, PredictionMode.LL);
    return full.run()
        .orElseThrow(() -> explain.apply(Optional.ofNullable(full.failure).orElseThrow()));
  }

  /** How many of the tokens can be read; Integer.MAX_VALUE if they are a whole statement. */
  int reach(List<Token> tokens) {
    if (tokens.size() > LONGEST_TRIAL) {
      return 0;
    }
    Attempt attempt = new Attempt(tokens, PredictionMode.SLL);
    return attempt.run().isPresent() || attempt.failure == null
        ? Integer.MAX_VALUE
        : attempt.failure.index();
  }

  private void checkParentheses(List<Token> tokens) {
    int depth = 0;
    for (Token token : tokens) {
      switch (token.getType()) {
        case CclParser.OPEN, CclParser.OPEN_BRACKET -> depth++;
        case CclParser.CLOSE, CclParser.CLOSE_BRACKET -> depth--;
        default -> {}
      }
      if (depth > limits.nesting()) {
        throw SyntaxError.tooDeep(lines.span(token), limits);
      }
    }
  }

  private final class Attempt extends CclParser {
    private @Nullable Failure failure;
    private int blocks;

    Attempt(List<Token> tokens, PredictionMode mode) {
      super(new CommonTokenStream(new ListTokenSource(tokens)));
      removeErrorListeners();
      setErrorHandler(new BailErrorStrategy());
      setInterpreter(new Prediction());
      getInterpreter().setPredictionMode(mode);
    }

    Optional<T> run() {
      try {
        return Optional.of(rule.apply(this));
      } catch (ParseCancellationException cancelled) {
        if (cancelled.getCause() instanceof RecognitionException cause) {
          failedAt(cause.getOffendingToken(), cause.getExpectedTokens(), cause.getCtx());
        }
        return Optional.empty();
      }
    }

    private void failedAt(Token token, IntervalSet expected, RuleContext context) {
      if (failure == null || token.getTokenIndex() > failure.index()) {
        failure = new Failure(token.getTokenIndex(), expected, context);
      }
    }

    @Override
    public void enterRule(ParserRuleContext context, int state, int ruleIndex) {
      super.enterRule(context, state, ruleIndex);
      if (nests(ruleIndex) && ++blocks > limits.nesting()) {
        throw SyntaxError.tooDeep(lines.span(_input.LT(-1)), limits);
      }
    }

    @Override
    public void exitRule() {
      if (nests(_ctx.getRuleIndex())) {
        blocks--;
      }
      super.exitRule();
    }

    /** The rules that can hold themselves with no parenthesis between. */
    private static boolean nests(int ruleIndex) {
      return ruleIndex == RULE_choice || ruleIndex == RULE_block;
    }

    @Override
    protected boolean commaEndsList() {
      if (_input.LA(2) == KEEP) {
        return true;
      }
      RuleContext holder = _ctx;
      while (holder != null && !(holder instanceof SourceContext)) {
        holder = holder.getParent();
      }
      if (holder == null) {
        return false;
      }
      int ahead = 2;
      while (_input.LA(ahead) == OPEN) {
        ahead++;
      }
      return _input.LA(ahead) == SELECT
          || (_input.LA(2) == TABLE && _input.LA(3) == OPEN)
          || (ahead == 3 && _input.LA(ahead) == DATABASE && _input.LA(4) == STRING)
          || (_input.LA(2) != STRING
              && relations.contains(Name.key(Lines.text(_input.LT(2))))
              && _input.LA(3) != DOT
              && _input.LA(3) != OPEN);
    }

    /**
     * When looking ahead fails, ANTLR may leave the rule and fail later at an earlier token. The
     * token at which looking ahead failed is the one to blame.
     */
    private final class Prediction extends ParserATNSimulator {
      Prediction() {
        super(Attempt.this, _ATN, _decisionToDFA, _sharedContextCache);
      }

      @Override
      protected NoViableAltException noViableAlt(
          TokenStream input, ParserRuleContext context, ATNConfigSet readings, int start) {
        IntervalSet expected = new IntervalSet();
        readings.getStates().forEach(state -> expected.addAll(atn.nextTokens(state)));
        failedAt(input.LT(1), expected, context);
        return super.noViableAlt(input, context, readings, start);
      }
    }
  }
}
