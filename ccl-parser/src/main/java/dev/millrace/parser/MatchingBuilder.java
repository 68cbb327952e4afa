package dev.millrace.parser;

import dev.millrace.model.diagnostic.Span;
import dev.millrace.model.query.Link;
import dev.millrace.parser.ast.From;
import dev.millrace.parser.ast.Item;
import dev.millrace.parser.ast.Matching;
import dev.millrace.parser.ast.Name;
import dev.millrace.parser.ast.PatternTerm;
import dev.millrace.parser.ast.PatternTerm.Kind;
import dev.millrace.parser.ast.Query;
import dev.millrace.parser.ast.Select;
import dev.millrace.parser.ast.Statement;
import dev.millrace.parser.ast.Term;
import dev.millrace.parser.grammar.CclParser;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;

/** Makes the patterns and sequences of one statement, and the terms that only a sequence has. */
final class MatchingBuilder {
  private static final String PREVIOUS = "previous";

  private final Lines lines;
  private final TermBuilder terms;

  /** The keys of the variables of the SELECT that is being made. */
  private Set<String> variables = Set.of();

  MatchingBuilder(Lines lines, TermBuilder terms) {
    this.lines = lines;
    this.terms = terms;
  }

  /** Makes a SELECT, and adds its pattern or sequence if it has one. */
  Select select(CclParser.SelectContext node, boolean snapshot, Supplier<Select> plain) {
    Matching matching =
        node.matching() != null
            ? pattern(node.matching())
            : node.sequence() != null ? sequence(node.sequence()) : null;
    if (matching != null && snapshot) {
      throw SyntaxError.of(
          matching.span(),
          "a snapshot query cannot match rows as they come",
          "put the query in the program, and insert its results into a PUBLIC window");
    }
    Set<String> outer = variables;
    variables =
        matching instanceof Matching.Sequence sequence
            ? sequence.variables().stream()
                .map(variable -> variable.name().key())
                .collect(Collectors.toSet())
            : Set.of();
    Select select = plain.get();
    variables = outer;
    return matching == null ? select : select.withMatching(matching);
  }

  /** A PATTERN statement, as the INSERT that it means. */
  Statement statement(CclParser.PrefixPatternContext node, List<From> from, List<Item> items) {
    Span span = lines.span(node.getStart());
    PatternTerm term = prefix(node.prefixTerm());
    Map<String, From> implied = new LinkedHashMap<>();
    term.aliases()
        .forEach(
            name ->
                implied.putIfAbsent(
                    name.key(),
                    new From(
                        name, null, null, null, List.of(), Link.Kind.INNER, null, name.span())));
    Select select =
        new Select(
            null,
            items.isEmpty() ? List.of(new Item(null, null, span)) : items,
            from.isEmpty() ? List.copyOf(implied.values()) : from,
            null,
            terms.optional(node.expression()),
            List.of(),
            null,
            null,
            null,
            span,
            new Matching.Pattern(term, terms.optional(node.sum()), null, null, true, span));
    return new Statement.Insert(
        new Statement.Destination(lines.name(node.name()), List.of()),
        new Query(List.of(select), List.of(), null));
  }

  /** {@code Y.previous.c}, {@code FIRST(Y).c} or {@code LAST(Y).c}. */
  Term runRow(CclParser.RunRowContext node) {
    List<Name> names = node.name().stream().map(lines::name).toList();
    for (Name step : names.subList(1, names.size() - 1)) {
      if (!step.is(PREVIOUS)) {
        throw SyntaxError.of(
            step.span(),
            "only `previous` can stand between a name and its column",
            variables.isEmpty()
                ? "write source.column; for a field of a nested object, use JSON_VALUE"
                : "write Y.column, Y.previous.column, FIRST(Y).column or LAST(Y).column");
      }
    }
    return new Term.RunRow(
        names.get(0),
        node.FIRST() != null,
        names.size() - 2,
        names.get(names.size() - 1),
        lines.span(node));
  }

  /** A call as it is, unless it is about a variable's run: {@code COUNT(Y)}, for one. */
  Term call(Term.Call call) {
    if (variables.isEmpty()
        || call.arguments().size() != 1
        || call.distinct()
        || call.filter() != null) {
      return call;
    }
    Name function = call.function();
    Term argument = call.arguments().get(0);
    if ((function.is("COUNT") || function.is("CCOUNT")) && variable(argument) != null) {
      return new Term.RunAggregate(function, argument, call.span());
    }
    Term time = function.is("GETTIMESTAMP") ? timestamp(argument, call.span()) : null;
    return time != null ? time : call;
  }

  private @Nullable Term timestamp(Term row, Span span) {
    if (row instanceof Term.Reference before
        && before.qualifier() != null
        && before.name().is(PREVIOUS)) {
      return new Term.RunRow(before.qualifier(), false, 1, null, span);
    }
    if (row instanceof Term.RunRow before
        && before.column() != null
        && before.column().is(PREVIOUS)) {
      return new Term.RunRow(before.variable(), before.first(), before.back() + 1, null, span);
    }
    if (row instanceof Term.Call end
        && (end.function().is("FIRST") || end.function().is("LAST"))
        && end.arguments().size() == 1) {
      Name variable = variable(end.arguments().get(0));
      return variable == null
          ? null
          : new Term.RunRow(variable, end.function().is("FIRST"), 0, null, span);
    }
    return null;
  }

  private @Nullable Name variable(Term term) {
    return term instanceof Term.Reference name
            && name.qualifier() == null
            && variables.contains(name.name().key())
        ? name.name()
        : null;
  }

  private Matching sequence(CclParser.SequenceContext node) {
    return new Matching.Sequence(
        node.runVariable().stream()
            .map(each -> new Matching.Variable(lines.name(each.name()), each.star != null))
            .toList(),
        terms.list(node.expressions()),
        terms.optional(node.sum()),
        lines.span(node.getStart(), node.CLOSE().getSymbol()));
  }

  private Matching pattern(CclParser.MatchingContext node) {
    List<Name> once =
        node.names() == null ? List.of() : node.names().name().stream().map(lines::name).toList();
    return new Matching.Pattern(
        inOrder(node.bracket().inOrder()),
        terms.visit(node.bracket().sum()),
        node.ONCE() == null ? null : once,
        terms.optional(node.expression()),
        false,
        lines.span(node.getStart()));
  }

  private PatternTerm inOrder(CclParser.InOrderContext node) {
    return several(Kind.SEQUENCE, node.anyOf().stream().map(this::anyOf).toList(), node);
  }

  private PatternTerm anyOf(CclParser.AnyOfContext node) {
    return several(Kind.ANY, node.allOf().stream().map(this::allOf).toList(), node);
  }

  private PatternTerm allOf(CclParser.AllOfContext node) {
    return several(Kind.ALL, node.patternTerm().stream().map(this::term).toList(), node);
  }

  private PatternTerm term(CclParser.PatternTermContext node) {
    CclParser.BracketContext bracket = node.bracket();
    PatternTerm term =
        bracket != null
            ? new PatternTerm(
                Kind.WITHIN,
                null,
                terms.visit(bracket.sum()),
                List.of(inOrder(bracket.inOrder())),
                lines.span(bracket))
            : node.name() != null ? alias(node.name()) : inOrder(node.inOrder());
    return node.not == null ? term : not(term, node);
  }

  private PatternTerm prefix(CclParser.PrefixTermContext node) {
    if (node.prefixTerm().isEmpty()) {
      return alias(node.name());
    }
    Name operator = lines.name(node.getStart());
    List<PatternTerm> operands = node.prefixTerm().stream().map(this::prefix).toList();
    return switch (operator.key()) {
      case "seq" -> several(Kind.SEQUENCE, operands, node);
      case "and" -> several(Kind.ALL, operands, node);
      case "or" -> several(Kind.ANY, operands, node);
      case "not" -> not(several(Kind.ANY, operands, node), node);
      default ->
          throw SyntaxError.of(
              operator.span(),
              "a pattern has no operator " + operator,
              "write SEQ(A, B), AND(A, B), OR(A, B) or NOT(A)");
    };
  }

  private PatternTerm alias(ParserRuleContext node) {
    return new PatternTerm(Kind.ALIAS, lines.name(node), null, List.of(), lines.span(node));
  }

  private PatternTerm not(PatternTerm operand, ParserRuleContext node) {
    return new PatternTerm(Kind.NOT, null, null, List.of(operand), lines.span(node));
  }

  private PatternTerm several(Kind kind, List<PatternTerm> operands, ParserRuleContext node) {
    return operands.size() == 1
        ? operands.get(0)
        : new PatternTerm(kind, null, null, operands, lines.span(node));
  }
}
