package dev.millrace.parser;

import dev.millrace.parser.grammar.CclLexer;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The keywords of CCL. */
public final class Keywords {
  /** Each in upper case, with the type of its token. */
  public static final Map<String, Integer> TYPES = Collections.unmodifiableMap(keywords());

  private Keywords() {}

  private static Map<String, Integer> keywords() {
    Map<String, Integer> keywords = new LinkedHashMap<>();
    for (int type = 1; type <= CclLexer.VOCABULARY.getMaxTokenType(); type++) {
      String literal = CclLexer.VOCABULARY.getLiteralName(type);
      if (literal != null && Character.isLetter(literal.charAt(1))) {
        keywords.put(literal.replace("'", ""), type);
      }
    }
    keywords.put("ROWS", CclLexer.ROWS);
    keywords.put("BUCKETS", CclLexer.BUCKETS);
    List.of("MICROSECONDS", "MILLISECONDS", "SECONDS", "MINUTES", "HOURS", "DAYS")
        .forEach(unit -> keywords.put(unit, CclLexer.UNIT));
    return keywords;
  }
}
