package dev.millrace.parser;

import dev.millrace.model.plan.Origin;
import dev.millrace.parser.ast.ColumnDefinition;
import dev.millrace.parser.ast.Name;
import dev.millrace.parser.ast.Property;
import dev.millrace.parser.ast.SchemaClause;
import dev.millrace.parser.ast.Statement;
import dev.millrace.parser.ast.Statement.CreateStream;
import dev.millrace.parser.ast.Step;
import dev.millrace.parser.ast.Term;
import dev.millrace.parser.grammar.CclBaseVisitor;
import dev.millrace.parser.grammar.CclParser;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.tree.ParseTree;
import org.jspecify.annotations.Nullable;

/** Makes the syntax tree of one statement from its parse tree. */
final class StatementBuilder extends CclBaseVisitor<Statement> {
  /** The destination of a query that names none. */
  static final String RESULT = "Result";

  private final Lines lines;
  private final QueryBuilder queries;
  private final TextLimits limits;
  private final TermBuilder terms;

  StatementBuilder(Lines lines, TextLimits limits) {
    this.lines = lines;
    this.queries = new QueryBuilder(lines, limits, false);
    this.terms = queries.terms();
    this.limits = limits;
  }

  @Override
  public Statement visitCreateSchema(CclParser.CreateSchemaContext node) {
    return new Statement.CreateSchema(
        lines.name(node.name()),
        names(node.names()),
        node.columns() == null ? List.of() : columns(node.columns().column()));
  }

  @Override
  public Statement visitCreateStream(CclParser.CreateStreamContext node) {
    if (node.INPUT() != null && node.query() != null && node.AS() == null) {
      ParseTree before = node.getChild(node.getChildCount() - 2);
      throw SyntaxError.missingSemicolon(
          lines.after(before instanceof ParserRuleContext rule ? rule.getStop() : node.topic));
    }
    CreateStream.Kind kind =
        node.INPUT() != null
            ? CreateStream.Kind.INPUT
            : node.OUTPUT() != null
                ? CreateStream.Kind.OUTPUT
                : node.LOCAL() != null ? CreateStream.Kind.LOCAL : CreateStream.Kind.UNSTATED;
    return new CreateStream(
        kind,
        lines.name(node.name(0)),
        schema(node.schema()),
        optional(node.timeColumn),
        node.topic == null ? null : terms.literal(node.topic),
        properties(node.properties()),
        node.query() == null ? null : queries.query(node.query()));
  }

  @Override
  public Statement visitCreateWindow(CclParser.CreateWindowContext node) {
    CclParser.MirrorContext mirror = node.mirror();

    return new Statement.CreateWindow(
        lines.name(node.name(0)),
        node.PUBLIC() != null,
        node.MASTER() != null,
        schema(node.schema()),
        queries.keeps(node.keeps()),
        mirror == null ? null : lines.name(mirror.master),
        mirror == null ? null : optional(mirror.project),
        optional(node.removed),
        properties(node.properties()));
  }

  @Override
  public Statement visitCreateParameter(CclParser.CreateParameterContext node) {
    Name name =
        node.name() != null ? lines.name(node.name()) : lines.name(node.DOLLAR_NAME().getSymbol());
    return new Statement.CreateParameter(
        lines.name(node.type()), name, terms.optional(node.expression()));
  }

  @Override
  public Statement.CreateVariable visitVariable(CclParser.VariableContext node) {
    return new Statement.CreateVariable(
        lines.name(node.type()), lines.name(node.name()), terms.optional(node.expression()));
  }

  @Override
  public Statement visitCreateFunction(CclParser.CreateFunctionContext node) {
    return new Statement.CreateFunction(
        lines.name(node.name()),
        columns(node.column()),
        lines.name(node.type()),
        new Steps().block(node.block()));
  }

  @Override
  public Statement visitCreateRoutine(CclParser.CreateRoutineContext node) {
    return new Statement.CreateRoutine(
        new RoutineBuilder(lines, limits, this).routine(node.routine()));
  }

  @Override
  public Statement visitImportFile(CclParser.ImportFileContext node) {
    return new Statement.Import(lines.name(node.getStop()));
  }

  @Override
  public Statement visitInsert(CclParser.InsertContext node) {
    return new Statement.Insert(destination(node.target()), queries.query(node.query()));
  }

  @Override
  public Statement visitPrefixPattern(CclParser.PrefixPatternContext node) {
    return queries.pattern(node);
  }

  @Override
  public Statement visitBareQuery(CclParser.BareQueryContext node) {
    Name result = new Name(RESULT, lines.span(node.getStart()));
    return new Statement.Insert(
        new Statement.Destination(result, List.of()), queries.query(node.query()));
  }

  @Override
  public Statement visitInsertValues(CclParser.InsertValuesContext node) {
    return new Statement.InsertValues(
        destination(node.target()),
        node.row().stream().map(row -> terms.list(row.expressions())).toList(),
        queries.output(node.output()));
  }

  @Override
  public Statement visitInsertWhen(CclParser.InsertWhenContext node) {
    List<Statement.InsertWhen.Arm> arms = new ArrayList<>();
    for (CclParser.ArmContext arm : node.arm()) {
      arms.add(
          new Statement.InsertWhen.Arm(terms.visit(arm.expression()), destination(arm.target())));
    }
    if (node.target() != null) {
      arms.add(new Statement.InsertWhen.Arm(null, destination(node.target())));
    }
    return new Statement.InsertWhen(arms, queries.query(node.query()));
  }

  @Override
  public Statement visitOn(CclParser.OnContext node) {
    Statement.Trigger trigger =
        new Statement.Trigger(aliased(node.trigger), terms.optional(node.when));
    if (node.action() instanceof CclParser.DeleteContext delete) {
      return new Statement.Delete(
          trigger, aliased(delete.aliased()), terms.optional(delete.expression()));
    }
    if (node.action() instanceof CclParser.UpdateContext update) {
      return new Statement.Update(
          trigger,
          aliased(update.aliased()),
          assignments(update.assignments()),
          terms.optional(update.expression()),
          queries.items(update.items()));
    }
    return new Statement.SetVariables(
        trigger, assignments(((CclParser.SetContext) node.action()).assignments()));
  }

  @Override
  public Statement visitAttach(CclParser.AttachContext node) {
    return new Statement.Attach(
        node.INPUT() != null,
        lines.name(node.adapter),
        lines.name(node.adapterType),
        lines.name(node.stream),
        properties(node.properties()));
  }

  @Override
  public Statement visitExecute(CclParser.ExecuteContext node) {
    return new Statement.Execute(
        SqlMarks.read(lines, node.service, node.SQL_TEXT().getSymbol()),
        node.CONTINUE() != null,
        queries.query(node.query()),
        node.query().getText());
  }

  Statement.Aliased aliased(CclParser.AliasedContext node) {
    return new Statement.Aliased(lines.name(node.getStart()), lines.name(node.getStop()));
  }

  private List<Statement.Assignment> assignments(CclParser.AssignmentsContext node) {
    return assignments(node, lines, terms);
  }

  static List<Statement.Assignment> assignments(
      CclParser.AssignmentsContext node, Lines lines, TermBuilder terms) {
    return node.assignment().stream()
        .map(
            each ->
                new Statement.Assignment(
                    each.qualifier == null ? null : lines.name(each.qualifier),
                    lines.name(each.assigned),
                    terms.visit(each.expression())))
        .toList();
  }

  Statement.Destination destination(CclParser.TargetContext node) {
    return new Statement.Destination(lines.name(node.name()), names(node.names()));
  }

  @Nullable SchemaClause schema(CclParser.@Nullable SchemaContext node) {
    if (node == null) {
      return null;
    }
    return new SchemaClause(
        node.columns() == null ? List.of() : columns(node.columns().column()),
        optional(node.name()),
        node.STRING() == null ? null : lines.name(node.getStop()),
        node.SCHEMA() != null);
  }

  private List<ColumnDefinition> columns(List<CclParser.ColumnContext> nodes) {
    return nodes.stream()
        .map(
            column ->
                new ColumnDefinition(
                    lines.name(column.name()), lines.name(column.type()), origin(column.origin())))
        .toList();
  }

  private ColumnDefinition.@Nullable OriginClause origin(CclParser.@Nullable OriginContext node) {
    if (node == null) {
      return null;
    }
    String part = node.part == null ? "VALUE" : node.part.getText().toUpperCase(Locale.ROOT);
    String path = node.STRING() == null ? null : Lines.text(node.STRING().getSymbol());
    return new ColumnDefinition.OriginClause(
        new Origin(Origin.Part.valueOf(part), path), lines.span(node));
  }

  private List<Property> properties(CclParser.@Nullable PropertiesContext node) {
    return node == null ? List.of() : node.property().stream().map(this::property).toList();
  }

  private Property property(CclParser.PropertyContext node) {
    List<CclParser.NameContext> words = node.name();
    Name name =
        new Name(
            joined(words, " "), lines.span(node.getStart(), words.get(words.size() - 1).getStop()));
    if (node.sum() != null) {
      return new Property(name, terms.visit(node.sum()));
    }
    CclParser.WordsContext value = node.words();
    String text =
        value.name().isEmpty()
            ? value.children.stream().map(ParseTree::getText).collect(Collectors.joining(" "))
            : joined(value.name(), ", ");
    return new Property(name, new Term.Literal(Term.Literal.Kind.STRING, text, lines.span(value)));
  }

  private String joined(List<CclParser.NameContext> names, String separator) {
    return names.stream()
        .map(name -> lines.name(name).text())
        .collect(Collectors.joining(separator));
  }

  List<Name> names(CclParser.@Nullable NamesContext node) {
    return node == null ? List.of() : node.name().stream().map(lines::name).toList();
  }

  private @Nullable Name optional(@Nullable ParserRuleContext node) {
    return node == null ? null : lines.name(node);
  }

  /** Makes the body of a function. */
  private final class Steps extends CclBaseVisitor<Step> {
    List<Step> block(CclParser.BlockContext node) {
      return terms.below(1, node, () -> node.step().stream().map(this::visit).toList());
    }

    @Override
    public Step visitDeclare(CclParser.DeclareContext node) {
      return new Step.Declare(StatementBuilder.this.visitVariable(node.variable()));
    }

    @Override
    public Step visitAssign(CclParser.AssignContext node) {
      return new Step.Assign(lines.name(node.name()), terms.visit(node.expression()));
    }

    @Override
    public Step visitBranch(CclParser.BranchContext node) {
      List<CclParser.ExpressionContext> conditions = node.expression();
      List<CclParser.BlockContext> blocks = node.block();
      return terms.below(
          conditions.size() - 1,
          node,
          () -> {
            List<Step> rest =
                node.ELSE() == null ? List.of() : block(blocks.get(conditions.size()));
            for (int i = conditions.size() - 1; i >= 0; i--) {
              rest =
                  List.of(new Step.If(terms.visit(conditions.get(i)), block(blocks.get(i)), rest));
            }
            return rest.get(0);
          });
    }

    @Override
    public Step visitLoop(CclParser.LoopContext node) {
      return new Step.While(terms.visit(node.expression()), block(node.block()));
    }

    @Override
    public Step visitJump(CclParser.JumpContext node) {
      return new Step.Jump(node.BREAK() != null, lines.span(node));
    }

    @Override
    public Step visitExit(CclParser.ExitContext node) {
      return new Step.Return(terms.visit(node.expression()));
    }
  }
}
