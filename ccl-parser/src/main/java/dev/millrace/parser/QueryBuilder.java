package dev.millrace.parser;

import dev.millrace.model.diagnostic.Span;
import dev.millrace.model.query.Link;
import dev.millrace.parser.ast.From;
import dev.millrace.parser.ast.Item;
import dev.millrace.parser.ast.Keep;
import dev.millrace.parser.ast.Name;
import dev.millrace.parser.ast.Ordering;
import dev.millrace.parser.ast.Output;
import dev.millrace.parser.ast.Query;
import dev.millrace.parser.ast.SchemaClause;
import dev.millrace.parser.ast.Select;
import dev.millrace.parser.ast.Statement;
import dev.millrace.parser.ast.Term;
import dev.millrace.parser.grammar.CclParser;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;

/** Makes the queries of one statement. It visits them in text order, which numbers the marks. */
final class QueryBuilder {
  private final Lines lines;
  private final TermBuilder terms;
  private final TextLimits limits;
  private final boolean snapshot;
  private boolean inBody;

  QueryBuilder(Lines lines, TextLimits limits, boolean snapshot) {
    this.lines = lines;
    this.limits = limits;
    this.snapshot = snapshot;
    this.terms = new TermBuilder(lines, limits, this);
  }

  /** For the statements of a routine, which are SQL as a snapshot's is. */
  static QueryBuilder ofBody(Lines lines, TextLimits limits) {
    QueryBuilder builder = new QueryBuilder(lines, limits, true);
    builder.inBody = true;
    return builder;
  }

  TermBuilder terms() {
    return terms;
  }

  Query query(CclParser.QueryContext node) {
    return union(node.select() != null ? node.select() : node.enclosed(), node.union());
  }

  /** In a snapshot, as in SQL, the ORDER BY and LIMIT at the end belong to the whole UNION. */
  Query union(ParserRuleContext first, List<CclParser.UnionContext> rest) {
    List<ParserRuleContext> operands = new ArrayList<>(List.of(first));
    rest.forEach(union -> operands.add(union.select() != null ? union.select() : union.enclosed()));
    List<Select> selects = new ArrayList<>();
    Ordering overall = null;
    for (ParserRuleContext operand : operands) {
      if (overall != null) {
        throw SyntaxError.of(
            overall.span(),
            "ORDER BY and LIMIT cannot stand before UNION",
            "put them, with their SELECT, in parentheses");
      }
      if (operand instanceof CclParser.EnclosedContext enclosed) {
        selects.add(asSelect(query(enclosed.query()), lines.span(enclosed)));
        overall = ordering(enclosed.orderBy(), enclosed.limit());
      } else {
        Select select = select((CclParser.SelectContext) operand);
        overall = snapshot && !rest.isEmpty() ? select.ordering() : null;
        selects.add(overall == null ? select : select.unordered());
      }
    }
    return new Query(selects, rest.stream().map(union -> union.ALL() != null).toList(), overall);
  }

  private static Select asSelect(Query query, Span span) {
    if (query.selects().size() == 1 && query.ordering() == null) {
      return query.selects().get(0);
    }
    From from = new From(null, query, null, null, List.of(), Link.Kind.INNER, null, span);
    return new Select(
        null,
        List.of(new Item(null, null, span)),
        List.of(from),
        null,
        null,
        List.of(),
        null,
        null,
        null,
        span);
  }

  private Select select(CclParser.SelectContext node) {
    return terms.matchings().select(node, snapshot, () -> plainSelect(node));
  }

  Statement pattern(CclParser.PrefixPatternContext node) {
    List<From> from =
        node.source().stream().map(source -> from(source, Link.Kind.INNER, null)).toList();
    return terms.matchings().statement(node, from, items(node.items()));
  }

  private Select plainSelect(CclParser.SelectContext node) {
    List<Item> items = items(node.items());
    List<From> from = new ArrayList<>();
    if (node.source() != null) {
      from.add(from(node.source(), Link.Kind.INNER, null));
    }
    for (CclParser.JoinedContext joined : node.joined()) {
      Link.Kind link =
          joined.LEFT() != null
              ? Link.Kind.LEFT
              : joined.RIGHT() != null
                  ? Link.Kind.RIGHT
                  : joined.FULL() != null ? Link.Kind.FULL : Link.Kind.INNER;
      if (link == Link.Kind.INNER && joined.OUTER() != null) {
        throw SyntaxError.of(
            lines.span(joined.OUTER().getSymbol()),
            "an outer join says which side it keeps",
            "write LEFT, RIGHT or FULL OUTER JOIN");
      }
      boolean asked = joined.source().database() != null || joined.source().tableCall() != null;
      if (joined.JOIN() != null && joined.CROSS() == null && joined.ON() == null && !asked) {
        throw SyntaxError.of(
            lines.span(joined.JOIN().getSymbol()),
            "this JOIN has no ON",
            "write JOIN B ON A.id = B.id, or put a comma between the sources");
      }
      from.add(from(joined.source(), link, joined.expression()));
    }
    return new Select(
        node.DISTINCT() == null ? null : lines.span(node.DISTINCT().getSymbol()),
        items,
        from,
        slice(node.slice()),
        terms.optional(node.where),
        terms.list(node.groupBy),
        terms.optional(node.having),
        ordering(node.orderBy(), node.limit()),
        output(node.output()),
        lines.span(node.getStart()));
  }

  private Select.@Nullable Slice slice(CclParser.@Nullable SliceContext node) {
    if (node == null) {
      return null;
    }
    if (node.SESSION() != null) {
      Select.Extent gap = new Select.Extent(terms.visit(node.sum()), false);
      return new Select.Slice(Select.Slice.Kind.SESSION, gap, null, null, lines.span(node));
    }
    boolean slides = node.SLIDING() != null;
    return new Select.Slice(
        slides ? Select.Slice.Kind.SLIDING : Select.Slice.Kind.TUMBLING,
        extent(node.extent(0)),
        slides ? extent(node.extent(1)) : null,
        offset(node.offset()),
        lines.span(node));
  }

  private Select.Extent extent(CclParser.ExtentContext node) {
    return new Select.Extent(terms.visit(node.sum()), node.ROWS() != null);
  }

  List<Item> items(CclParser.@Nullable ItemsContext node) {
    List<Item> items = new ArrayList<>();
    for (CclParser.ItemContext item :
        node == null ? List.<CclParser.ItemContext>of() : node.item()) {
      Name name = item.name() != null ? lines.name(item.name()) : alias(item.alias());
      List<Name> except =
          item.names() == null ? List.of() : item.names().name().stream().map(lines::name).toList();
      items.add(new Item(terms.optional(item.expression()), name, except, false, lines.span(item)));
      if (item.assignments() != null) {
        item.assignments().assignment().forEach(assignment -> items.add(assigned(assignment)));
      }
    }
    return items;
  }

  private Item assigned(CclParser.AssignmentContext node) {
    if (node.qualifier != null) {
      throw SyntaxError.of(
          lines.span(node.qualifier),
          "SET names a column of the result, which has no source",
          "write the column's name alone");
    }
    Term value = terms.optional(node.expression());
    return new Item(value, lines.name(node.assigned), List.of(), true, lines.span(node));
  }

  @Nullable Name alias(CclParser.@Nullable AliasContext node) {
    return node == null ? null : lines.name(node.getStop());
  }

  private From from(
      CclParser.SourceContext node, Link.Kind link, CclParser.@Nullable ExpressionContext on) {
    CclParser.DatabaseContext database = node.database();
    if (database != null) {
      if (snapshot && !inBody) {
        throw SyntaxError.of(
            lines.span(database.DATABASE().getSymbol()),
            "a snapshot query reads PUBLIC windows, not databases",
            "join the database to a stream in the project, and insert the results into a PUBLIC window");
      }
      SchemaClause schema =
          Objects.requireNonNull(new StatementBuilder(lines, limits).schema(database.schema()));
      return new From(
          null,
          null,
          new DatabaseBuilder(lines, terms).source(database, schema),
          alias(node.alias()),
          keeps(node.keeps()),
          link,
          terms.optional(on),
          lines.span(database.DATABASE().getSymbol(), database.service));
    }
    CclParser.TableCallContext called = node.tableCall();
    if (called != null) {
      List<Term> arguments = terms.below(1, called, () -> terms.list(called.expressions()));
      Term.Call call =
          new Term.Call(
              lines.name(called.name()), arguments, false, false, null, lines.span(called));
      return From.called(call, alias(node.alias()), keeps(node.keeps()), link, terms.optional(on));
    }
    boolean named = node.name() != null;
    return new From(
        named ? lines.name(node.name()) : null,
        named ? null : terms.below(1, node, () -> query(node.query())),
        null,
        alias(node.alias()),
        keeps(node.keeps()),
        link,
        terms.optional(on),
        lines.span(named ? node.name() : node.query()));
  }

  private @Nullable Ordering ordering(
      CclParser.@Nullable OrderByContext orderBy, CclParser.@Nullable LimitContext limit) {
    List<Ordering.Key> keys = new ArrayList<>();
    if (orderBy == null) {
      return limit == null ? null : limited(keys, limit, lines.span(limit.getStart()));
    }
    for (CclParser.SortKeyContext key : orderBy.sortKey()) {
      boolean descending = key.DESC() != null;
      keys.add(
          new Ordering.Key(
              terms.visit(key.expression()),
              descending,
              (descending ? key.FIRST() : key.LAST()) != null));
    }
    Span span = lines.span(orderBy.getStart(), orderBy.BY().getSymbol());
    return limit == null
        ? new Ordering(keys, null, null, List.of(), span)
        : limited(keys, limit, span);
  }

  private Ordering limited(List<Ordering.Key> keys, CclParser.LimitContext limit, Span span) {
    return new Ordering(
        keys,
        terms.visit(limit.count),
        terms.optional(limit.skipped),
        terms.list(limit.expressions()),
        span);
  }

  List<Keep> keeps(CclParser.@Nullable KeepsContext node) {
    return node == null ? List.of() : node.keep().stream().map(this::keep).toList();
  }

  private Keep keep(CclParser.KeepContext node) {
    CclParser.PolicyContext policy = node.policy();
    Term amount = terms.optional(policy.sum());
    List<Term> listed = List.of();
    Keep.Policy kind;
    if (policy.ranking() != null) {
      kind = policy.ranking().LARGEST() != null ? Keep.Policy.LARGEST : Keep.Policy.SMALLEST;
      listed = terms.all(policy.ranking().keys().expression());
    } else if (policy.buckets() != null) {
      kind = Keep.Policy.BUCKETS;
      listed = terms.all(policy.buckets().keys().expression());
    } else if (policy.times() != null) {
      kind = Keep.Policy.UNTIL;
      listed = terms.all(policy.times().sum());
    } else if (policy.ALL() != null) {
      kind = Keep.Policy.ALL;
    } else if (policy.LAST() != null || policy.ROWS() != null) {
      kind = Keep.Policy.ROWS;
    } else {
      kind = policy.FOR() != null ? Keep.Policy.FOR : Keep.Policy.INTERVAL;
    }
    return new Keep(
        kind,
        policy.EVERY() != null,
        amount,
        offset(policy.offset()),
        policy.ranking() != null && policy.ranking().DISTINCT() != null,
        listed,
        node.keys().stream().flatMap(keys -> terms.all(keys.expression()).stream()).toList(),
        node.UNGROUPED() != null,
        lines.span(node));
  }

  private @Nullable Term offset(CclParser.@Nullable OffsetContext node) {
    return node == null ? null : terms.visit(node.sum());
  }

  @Nullable Output output(CclParser.@Nullable OutputContext node) {
    if (node == null) {
      return null;
    }
    CclParser.OutputRuleContext rule = node.outputRule();
    Output.Rule kind =
        switch (rule.getStart().getType()) {
          case CclParser.AFTER -> Output.Rule.AFTER;
          case CclParser.FIRST -> Output.Rule.FIRST_WITHIN;
          case CclParser.ON ->
              rule.ARRIVAL() != null ? Output.Rule.ON_ARRIVAL : Output.Rule.ON_CHANGE;
          default ->
              rule.EVERY() != null
                  ? Output.Rule.EVERY
                  : rule.STARTUP() != null ? Output.Rule.AT_STARTUP : Output.Rule.AT;
        };
    List<Term> listed =
        terms.all(
            rule.times() != null
                ? rule.times().sum()
                : rule.getRuleContexts(CclParser.SumContext.class));
    return new Output(
        kind,
        rule.ALL() != null,
        listed,
        rule.ROWS() != null,
        offset(rule.offset()),
        terms.list(node.expressions()),
        node.UNGROUPED() != null,
        lines.span(node));
  }
}
