package dev.millrace.parser;

import dev.millrace.model.diagnostic.Diagnostic;
import dev.millrace.model.diagnostic.RefusedException;
import dev.millrace.model.diagnostic.Span;
import dev.millrace.parser.ast.Name;
import dev.millrace.parser.ast.Query;
import dev.millrace.parser.ast.Statement;
import dev.millrace.parser.grammar.CclLexer;
import dev.millrace.parser.grammar.CclParser;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.Token;

/**
 * A file of CCL, cut into statements. Parsing is a second step, because the end of a PER list
 * depends on the names of the streams and windows in all the project's files.
 */
public final class SourceFile {
  private static final int MOST_ERRORS = 50;

  private final Lines lines;
  private final TextLimits limits;
  private final List<Sentence> sentences;

  public SourceFile(String name, String text, TextLimits limits) {
    String plain =
        (text.startsWith("\uFEFF") ? text.substring(1) : text)
            .replace("\r\n", "\n")
            .replace('\r', '\n');
    this.lines = new Lines(name, plain);
    this.limits = limits;
    this.sentences =
        Sentence.split(
            List.<Token>copyOf(new CclLexer(CharStreams.fromString(plain)).getAllTokens()));
  }

  public int statementCount() {
    return sentences.size();
  }

  public Span startOfStatement(int index) {
    return lines.span(sentences.get(index).tokens().get(0));
  }

  /** How many {@code ?} it has. */
  public long markCount() {
    return sentences.stream()
        .flatMap(sentence -> sentence.tokens().stream())
        .filter(token -> token.getType() == CclLexer.MARK)
        .count();
  }

  /** The files that it imports. */
  public List<Name> imports() {
    return filesAfter(CclLexer.IMPORT);
  }

  /** The files that it takes schemas from. */
  public List<Name> schemaFiles() {
    return filesAfter(CclLexer.SCHEMA);
  }

  private List<Name> filesAfter(int keyword) {
    return sentences.stream()
        .flatMap(sentence -> sentence.stringsAfter(keyword).stream())
        .map(lines::name)
        .toList();
  }

  /** The keys of the streams and windows that it declares or feeds. */
  public Set<String> relations() {
    Set<String> keys = new HashSet<>();
    sentences.forEach(sentence -> keys.addAll(sentence.relations()));
    return keys;
  }

  /** Parses its statements, given the keys of all streams and windows of the project. */
  public Script parse(Set<String> relations) {
    List<Statement> statements = new ArrayList<>();
    List<Diagnostic> errors = new ArrayList<>();
    Set<String> lostDestinations = new HashSet<>();
    boolean lostDeclarations = false;
    for (Sentence sentence : sentences) {
      if (errors.size() == MOST_ERRORS) {
        return new Script(statements, errors, lostDestinations, true);
      }
      try {
        var tree = parse(sentence, relations, CclParser::wholeStatement);
        statements.add(new StatementBuilder(lines, limits).visit(tree.statement()));
      } catch (SyntaxError error) {
        errors.add(error.diagnostic());
        lostDestinations.addAll(sentence.relations());
        lostDeclarations |= !sentence.onlyWrites();
      }
    }
    return new Script(statements, errors, lostDestinations, lostDeclarations);
  }

  /** Parses the file as one snapshot query, or throws {@link RefusedException}. */
  public Query parseSnapshot() {
    try {
      if (sentences.size() != 1 || !sentences.get(0).isQuery()) {
        Span span =
            sentences.isEmpty() ? lines.start() : startOfStatement(sentences.size() > 1 ? 1 : 0);
        throw SyntaxError.of(
            span, "a snapshot query is one SELECT", "write SELECT ... FROM a PUBLIC window");
      }
      var tree = parse(sentences.get(0), Set.of(), CclParser::wholeQuery);
      return new QueryBuilder(lines, limits, true).query(tree.query());
    } catch (SyntaxError error) {
      throw new RefusedException(List.of(error.diagnostic()));
    }
  }

  private <T> T parse(Sentence sentence, Set<String> relations, Function<CclParser, T> rule) {
    Grammar<T> grammar = new Grammar<>(rule, relations, lines, limits);
    return grammar.parse(
        sentence.tokens(), failure -> new Mistakes(grammar, lines, sentence, failure).explain());
  }
}
