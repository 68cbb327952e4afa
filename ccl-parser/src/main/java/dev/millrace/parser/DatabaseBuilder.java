package dev.millrace.parser;

import dev.millrace.parser.ast.DatabaseSource;
import dev.millrace.parser.ast.SchemaClause;
import dev.millrace.parser.ast.Term;
import dev.millrace.parser.grammar.CclParser;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes the syntax tree of a {@code (DATABASE ...)} source. */
record DatabaseBuilder(Lines lines, TermBuilder terms) {
  DatabaseSource source(CclParser.DatabaseContext node, SchemaClause schema) {
    return new DatabaseSource(
        SqlMarks.read(lines, node.service, node.SQL_TEXT().getSymbol()),
        schema,
        node.CACHE() == null ? null : cache(node.cacheOption()));
  }

  private DatabaseSource.Cache cache(List<CclParser.CacheOptionContext> options) {
    Term age = null;
    Term size = null;
    List<DatabaseSource.Clear> clears = new ArrayList<>();
    for (CclParser.CacheOptionContext option : options) {
      if (option.AGE() != null) {
        age = once(age, option, "AGE");
      } else if (option.SIZE() != null) {
        size = once(size, option, "SIZE");
      } else {
        clears.add(new DatabaseSource.Clear(option.ALL() != null, lines.name(option.name())));
      }
    }
    return new DatabaseSource.Cache(age, size, clears);
  }

  private Term once(@Nullable Term earlier, CclParser.CacheOptionContext option, String what) {
    if (earlier != null) {
      throw SyntaxError.of(
          lines.span(option), "MAXIMUM " + what + " is set twice", "remove one of them");
    }
    return terms.visit(option.sum());
  }
}
