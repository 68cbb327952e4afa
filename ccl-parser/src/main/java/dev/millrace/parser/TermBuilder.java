package dev.millrace.parser;

import dev.millrace.model.diagnostic.Span;
import dev.millrace.model.esl.Subquery.Use;
import dev.millrace.parser.ast.Name;
import dev.millrace.parser.ast.Over;
import dev.millrace.parser.ast.Symbol;
import dev.millrace.parser.ast.Term;
import dev.millrace.parser.ast.Term.Literal;
import dev.millrace.parser.grammar.CclBaseVisitor;
import dev.millrace.parser.grammar.CclParser;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;

/**
 * Makes the terms of one statement, and refuses a tree so high that a walk of it could overflow.
 */
final class TermBuilder extends CclBaseVisitor<Term> {
  private final Lines lines;
  private final TextLimits limits;
  private final QueryBuilder queries;
  private final MatchingBuilder matchings;
  private int depth;
  private int marks;

  TermBuilder(Lines lines, TextLimits limits, QueryBuilder queries) {
    this.lines = lines;
    this.limits = limits;
    this.queries = queries;
    this.matchings = new MatchingBuilder(lines, this);
  }

  MatchingBuilder matchings() {
    return matchings;
  }

  @Nullable Term optional(@Nullable ParserRuleContext node) {
    return node == null ? null : visit(node);
  }

  List<Term> list(CclParser.@Nullable ExpressionsContext node) {
    return node == null ? List.of() : all(node.expression());
  }

  List<Term> all(List<? extends ParserRuleContext> nodes) {
    List<Term> terms = new ArrayList<>();
    for (ParserRuleContext node : nodes) {
      terms.add(visit(node));
    }
    return terms;
  }

  /** Builds something that stands so many levels further down the tree. */
  <T> T below(int levels, ParserRuleContext node, Supplier<T> build) {
    descend(levels, node);
    T built = build.get();
    depth -= levels;
    return built;
  }

  private void descend(int levels, ParserRuleContext node) {
    depth += levels;
    if (depth > limits.height()) {
      throw SyntaxError.tooDeep(lines.span(node.getStart()), limits);
    }
  }

  @Override
  public Term visitExpression(CclParser.ExpressionContext node) {
    return chain(node, node.conjunction(), node.operators);
  }

  @Override
  public Term visitConjunction(CclParser.ConjunctionContext node) {
    return chain(node, node.negation(), node.operators);
  }

  @Override
  public Term visitSum(CclParser.SumContext node) {
    return chain(node, node.product(), node.operators);
  }

  @Override
  public Term visitProduct(CclParser.ProductContext node) {
    return chain(node, node.power(), node.operators);
  }

  /** Joins operands from left to right. A run of AND, of OR or of || is one operation. */
  private Term chain(
      ParserRuleContext node, List<? extends ParserRuleContext> nodes, List<Token> operators) {
    if (operators.isEmpty()) {
      return visit(nodes.get(0));
    }
    List<Integer> ends = new ArrayList<>();
    for (int i = 1; i <= operators.size(); i++) {
      int type = operators.get(i - 1).getType();
      boolean runs = type == CclParser.AND || type == CclParser.OR || type == CclParser.BARS;
      if (!runs || i == operators.size() || operators.get(i).getType() != type) {
        ends.add(i);
      }
    }
    descend(ends.size(), node);
    Term left = visit(nodes.get(0));
    int start = 0;
    for (int end : ends) {
      List<Term> operands = new ArrayList<>(List.of(left));
      operands.addAll(all(nodes.subList(start + 1, end + 1)));
      left =
          operation(
              operators.get(start),
              operands,
              lines.span(node.getStart(), nodes.get(end).getStop()));
      start = end;
      depth--;
    }
    return left;
  }

  @Override
  public Term visitPower(CclParser.PowerContext node) {
    List<CclParser.SignedContext> nodes = node.signed();
    descend(node.operators.size(), node);
    List<Term> operands = all(nodes);
    depth -= node.operators.size();
    Term right = operands.get(operands.size() - 1);
    for (int i = node.operators.size() - 1; i >= 0; i--) {
      right =
          operation(
              node.operators.get(i),
              List.of(operands.get(i), right),
              lines.span(nodes.get(i).getStart(), node.getStop()));
    }
    return right;
  }

  @Override
  public Term visitNegation(CclParser.NegationContext node) {
    List<CclParser.TestContext> tests = node.test();
    int levels = node.operators.size() + tests.size();
    descend(levels, node);
    Term term = visit(node.sum());
    for (CclParser.TestContext test : tests) {
      List<Term> operands = new ArrayList<>(List.of(term));
      operands.addAll(all(test.sum()));
      operands.addAll(list(test.expressions()));
      Span span = lines.span(node.sum().getStart(), test.getStop());
      term =
          test.select() == null
              ? operation(test.operator, operands, span)
              : new Term.Subquery(queries.union(test.select(), test.union()), Use.IN, term, span);
      if (test.NOT() != null) {
        term = operation(test.NOT().getSymbol(), List.of(term), span);
      }
    }
    depth -= levels;
    for (int i = node.operators.size() - 1; i >= 0; i--) {
      term =
          operation(
              node.operators.get(i),
              List.of(term),
              lines.span(node.operators.get(i), node.getStop()));
    }
    return term;
  }

  @Override
  public Term visitSigned(CclParser.SignedContext node) {
    descend(node.operators.size(), node);
    Term term = visit(node.primary());
    depth -= node.operators.size();
    for (int i = node.operators.size() - 1; i >= 0; i--) {
      Token sign = node.operators.get(i);
      Span span = lines.span(sign, node.getStop());
      boolean minus = sign.getText().equals("-");
      // The sign is part of a whole number, or the least LONG could not be written.
      if (minus
          && term instanceof Literal number
          && !number.text().startsWith("-")
          && (number.kind() == Literal.Kind.INTEGER || number.kind() == Literal.Kind.LONG)) {
        term = new Literal(number.kind(), "-" + number.text(), span);
      } else {
        term =
            new Term.Operation(
                minus ? Symbol.NEGATE : Symbol.PLUS, List.of(term), lines.span(sign), span);
      }
    }
    return term;
  }

  private Term operation(Token operator, List<Term> operands, Span span) {
    String text = operator.getText().toUpperCase(Locale.ROOT);
    Symbol symbol =
        switch (text) {
          case "=" -> Symbol.EQUAL;
          case "<>", "!=" -> Symbol.NOT_EQUAL;
          case "<" -> Symbol.LESS;
          case "<=" -> Symbol.LESS_OR_EQUAL;
          case ">" -> Symbol.GREATER;
          case ">=" -> Symbol.GREATER_OR_EQUAL;
          case "+" -> Symbol.ADD;
          case "-" -> Symbol.SUBTRACT;
          case "||" -> Symbol.CONCAT;
          case "*" -> Symbol.MULTIPLY;
          case "/" -> Symbol.DIVIDE;
          case "%" -> Symbol.MOD;
          case "^" -> Symbol.POWER;
          case "IS" -> Symbol.IS_NULL;
          default -> Symbol.valueOf(text);
        };
    return new Term.Operation(symbol, operands, lines.span(operator), span);
  }

  @Override
  public Term visitLiteral(CclParser.LiteralContext node) {
    return literal(node.getStart());
  }

  Literal literal(Token token) {
    String text = Lines.text(token);
    Literal.Kind kind =
        switch (token.getType()) {
          case CclParser.INTEGER -> Literal.Kind.INTEGER;
          case CclParser.LONG -> Literal.Kind.LONG;
          case CclParser.FLOAT -> Literal.Kind.FLOAT;
          case CclParser.TRUE, CclParser.FALSE -> Literal.Kind.BOOLEAN;
          case CclParser.NULL -> Literal.Kind.NULL;
          default ->
              token.getText().startsWith("\"") ? Literal.Kind.DOUBLE_QUOTED : Literal.Kind.STRING;
        };
    return new Literal(
        kind,
        kind == Literal.Kind.LONG ? text.substring(0, text.length() - 1) : text,
        lines.span(token));
  }

  @Override
  public Term visitTimestamp(CclParser.TimestampContext node) {
    return new Literal(Literal.Kind.TIMESTAMP, Lines.text(node.getStop()), lines.span(node));
  }

  @Override
  public Term visitInterval(CclParser.IntervalContext node) {
    if (node.STRING() == null) {
      return duration(all(node.amount()), node.UNIT(), node);
    }
    Name text = lines.name(node.STRING().getSymbol());
    return node.UNIT().isEmpty()
        ? new Literal(Literal.Kind.INTERVAL, text.text(), lines.span(node))
        : duration(
            List.of(new Literal(Literal.Kind.FLOAT, text.text(), text.span())), node.UNIT(), node);
  }

  @Override
  public Term visitDuration(CclParser.DurationContext node) {
    return duration(all(node.amount()), node.UNIT(), node);
  }

  private Term duration(List<Term> amounts, List<TerminalNode> units, ParserRuleContext node) {
    return new Term.Duration(
        amounts, units.stream().map(TermBuilder::micros).toList(), lines.span(node));
  }

  private static long micros(TerminalNode unit) {
    return switch (unit.getText().substring(0, 3).toUpperCase(Locale.ROOT)) {
      case "MIC" -> 1L;
      case "MIL" -> 1_000L;
      case "SEC" -> 1_000_000L;
      case "MIN" -> 60_000_000L;
      case "HOU" -> 3_600_000_000L;
      default -> 86_400_000_000L;
    };
  }

  @Override
  public Term visitAmount(CclParser.AmountContext node) {
    return node.DOLLAR_NAME() == null
        ? literal(node.getStart())
        : new Term.Parameter(lines.name(node));
  }

  @Override
  public Term visitParameter(CclParser.ParameterContext node) {
    return new Term.Parameter(lines.name(node));
  }

  @Override
  public Term visitMark(CclParser.MarkContext node) {
    return new Term.Mark(marks++, lines.span(node));
  }

  @Override
  public Term visitChoice(CclParser.ChoiceContext node) {
    return below(
        1,
        node,
        () -> {
          Term operand = optional(node.operand);
          List<Term> conditions = new ArrayList<>();
          List<Term> results = new ArrayList<>();
          for (int i = 0; i < node.conditions.size(); i++) {
            conditions.add(visit(node.conditions.get(i)));
            results.add(visit(node.results.get(i)));
          }
          return new Term.Choice(
              operand, conditions, results, optional(node.otherwise), lines.span(node));
        });
  }

  @Override
  public Term visitCall(CclParser.CallContext node) {
    Name function = lines.name(node.name(0));
    descend(1, node);
    List<Term> arguments = list(node.expressions());
    Term filter = optional(node.filter);
    Over over = node.over() == null ? null : over(node.over());
    depth--;
    if (!function.is("CAST") && node.type() == null) {
      Term.Call call =
          new Term.Call(
              function,
              arguments,
              node.star != null,
              node.DISTINCT() != null,
              filter,
              lines.span(node),
              null,
              over);
      return node.picked == null ? matchings.call(call) : call.picking(lines.name(node.picked));
    }
    if (!function.is("CAST")
        || node.type() == null
        || arguments.size() != 1
        || node.picked != null
        || node.DISTINCT() != null
        || filter != null
        || over != null) {
      throw SyntaxError.of(
          lines.span(node),
          "this is not how a value is converted",
          "write CAST(value AS type); what cannot be converted is NULL");
    }
    return new Term.Cast(arguments.get(0), lines.name(node.type()), lines.span(node));
  }

  private Over over(CclParser.OverContext node) {
    return new Over(
        list(node.expressions()),
        optional(node.expression()),
        node.RANGE() == null,
        node.preceding() == null ? null : optional(node.preceding().sum()),
        optional(node.sum()),
        lines.span(node));
  }

  @Override
  public Term visitRunAggregate(CclParser.RunAggregateContext node) {
    Term argument = below(1, node, () -> visit(node.expression()));
    return new Term.RunAggregate(lines.name(node.name()), argument, lines.span(node));
  }

  @Override
  public Term visitRunRow(CclParser.RunRowContext node) {
    return matchings.runRow(node);
  }

  @Override
  public Term visitIndexed(CclParser.IndexedContext node) {
    Term index = below(1, node, () -> visit(node.expression()));
    return new Term.Indexed(
        lines.name(node.name(0)), index, lines.name(node.name(1)), lines.span(node));
  }

  @Override
  public Term visitColumnName(CclParser.ColumnNameContext node) {
    Name qualifier = node.DOT() == null ? null : lines.name(node.getStart());
    return new Term.Reference(qualifier, lines.name(node.getStop()), lines.span(node));
  }

  @Override
  public Term visitSubquery(CclParser.SubqueryContext node) {
    return new Term.Subquery(
        below(1, node, () -> queries.union(node.select(), node.union())),
        Use.VALUE,
        null,
        lines.span(node));
  }

  @Override
  public Term visitExists(CclParser.ExistsContext node) {
    return new Term.Subquery(
        below(1, node, () -> queries.union(node.select(), node.union())),
        Use.EXISTS,
        null,
        lines.span(node));
  }

  @Override
  public Term visitCalledColumn(CclParser.CalledColumnContext node) {
    return new Term.Call(lines.name(node.name(0)), List.of(), false, false, null, lines.span(node))
        .picking(lines.name(node.name(1)));
  }

  @Override
  public Term visitParenthesized(CclParser.ParenthesizedContext node) {
    return visit(node.expression());
  }
}
