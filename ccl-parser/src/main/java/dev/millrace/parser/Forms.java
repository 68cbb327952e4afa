package dev.millrace.parser;

import dev.millrace.parser.grammar.CclParser;
import org.antlr.v4.runtime.RuleContext;

/** How the part of a statement in which parsing failed is written. */
final class Forms {
  private static final String QUERY =
      "a query is SELECT a, b AS c FROM S [KEEP ...] [WHERE ...] [GROUP BY ...] [HAVING ...] [OUTPUT ...]";

  private Forms() {}

  static String of(RuleContext rule, Sentence sentence) {
    for (RuleContext at = rule; at != null; at = at.getParent()) {
      String form = ofRule(at.getRuleIndex());
      if (!form.isEmpty()) {
        return form;
      }
    }
    return ofStatement(sentence);
  }

  static boolean wantsType(RuleContext rule) {
    return rule instanceof CclParser.TypeContext
        || rule.getParent() instanceof CclParser.TypeContext;
  }

  static boolean isInList(RuleContext rule) {
    for (RuleContext at = rule; at != null; at = at.getParent()) {
      switch (at.getRuleIndex()) {
        case CclParser.RULE_items,
            CclParser.RULE_columns,
            CclParser.RULE_expressions,
            CclParser.RULE_assignments -> {
          return true;
        }
        default -> {}
      }
    }
    return false;
  }

  private static String ofRule(int rule) {
    return switch (rule) {
      case CclParser.RULE_choice ->
          "write CASE WHEN c THEN a ELSE b END, or IF c THEN a ELSE b END";
      case CclParser.RULE_keep ->
          "write KEEP 10 ROWS, KEEP 5 MINUTES, KEEP LAST PER id, KEEP 3 LARGEST BY price or KEEP ALL";
      case CclParser.RULE_output ->
          "write OUTPUT EVERY 5 SECONDS, OUTPUT AFTER 2 ROWS, OUTPUT FIRST WITHIN 1 MINUTE or OUTPUT ON CHANGE";
      case CclParser.RULE_slice ->
          "write WINDOW TUMBLING (1 MINUTE), WINDOW SLIDING (10 MINUTES, 1 MINUTE), WINDOW SESSION (30 MINUTES) or WINDOW TUMBLING (100 ROWS)";
      case CclParser.RULE_matching ->
          "write FROM A, B, C MATCHING [10 MINUTES: A, !B, C] ON A.id = B.id = C.id";
      case CclParser.RULE_sequence ->
          "write FROM S AS (X, *Y, Z) [PARTITION BY k] [WITHIN 10 MINUTES] WHERE ...";
      case CclParser.RULE_joined ->
          "write FROM A JOIN B KEEP LAST PER id ON A.id = B.id, or a comma between the sources";
      case CclParser.RULE_columns, CclParser.RULE_schema ->
          "write each column as its name and then its type: SCHEMA (symbol STRING, price FLOAT)";
      case CclParser.RULE_properties ->
          "write each property as name = value, and a list in quotes: PROPERTIES TOPIC = 'trades', KEY = \"a, b\"";
      case CclParser.RULE_variable -> "write CREATE VARIABLE type name = value";
      case CclParser.RULE_step ->
          "a function holds CREATE VARIABLE, v = e, IF, WHILE, BREAK, CONTINUE and RETURN, each ended by `;`";
      case CclParser.RULE_database ->
          "write (DATABASE \"service\" SCHEMA (column type, ...) [[ select ... ]] [CACHE option, ...])";
      case CclParser.RULE_cacheOption ->
          "the options of CACHE are MAXIMUM AGE interval, MAXIMUM SIZE n and CLEAR [ALL] ON stream";
      case CclParser.RULE_select -> QUERY;
      case CclParser.RULE_signature ->
          "write AGGREGATE f(p type, ...) : type { ... }, or a list (column type, ...) after the colon";
      case CclParser.RULE_localTable ->
          "write TABLE name(column type, ...) [BTREE(columns) | HASH(columns)] [AS VALUES (...)];";
      case CclParser.RULE_sqlBlock ->
          "a body holds INSERT INTO, UPDATE, DELETE FROM and SELECT, each ended by `;`";
      case CclParser.RULE_routine ->
          "TABLE declarations come first; then an aggregate has blocks such as ITERATE: { ... }, and a table function its statements";
      default -> "";
    };
  }

  private static String ofStatement(Sentence sentence) {
    return switch (sentence.type(0)) {
      case CclParser.SELECT, CclParser.OPEN -> QUERY;
      case CclParser.INSERT ->
          "write INSERT INTO name SELECT ... FROM ..., INSERT INTO name VALUES (...), or INSERT WHEN c THEN name SELECT ...";
      case CclParser.ON ->
          "write ON stream [WHEN c], then DELETE FROM w [WHERE c], UPDATE w SET column = e [WHERE c], or SET variable = e";
      case CclParser.PATTERN ->
          "write PATTERN (name) SEQ(A, AND(B, C)) [FROM stream AS A, ...] [WHERE c] [WITHIN interval] [SELECT items]";
      case CclParser.ATTACH ->
          "write ATTACH INPUT or OUTPUT ADAPTER name TYPE type TO STREAM stream [PROPERTIES name = value, ...]";
      case CclParser.EXECUTE ->
          "write EXECUTE STATEMENT DATABASE \"service\" [[ insert ... values (?name) ]] [ON ERROR CONTINUE] SELECT e AS name FROM ...";
      case CclParser.IMPORT -> "write IMPORT 'file.ccl'";
      case CclParser.CREATE -> ofDeclaration(sentence.type(1));
      default -> "a statement starts with CREATE, INSERT, SELECT, ON or IMPORT";
    };
  }

  private static String ofDeclaration(int keyword) {
    return switch (keyword) {
      case CclParser.SCHEMA -> "write CREATE SCHEMA name (column type, ...)";
      case CclParser.PUBLIC, CclParser.MASTER, CclParser.WINDOW ->
          "write CREATE [PUBLIC] [MASTER] WINDOW name SCHEMA (...) KEEP ... [INSERT REMOVED INTO stream]";
      case CclParser.PARAMETER -> "write CREATE PARAMETER type name = value";
      case CclParser.FUNCTION ->
          "write CREATE FUNCTION name(p type, ...) RETURNS type RETURN e; END FUNCTION";
      case CclParser.INPUT, CclParser.OUTPUT, CclParser.LOCAL, CclParser.STREAM ->
          "write CREATE [INPUT | OUTPUT | LOCAL] STREAM name SCHEMA (column type, ...) [PROPERTIES name = value, ...]";
      default -> "CREATE makes a STREAM, WINDOW, SCHEMA, PARAMETER, VARIABLE or FUNCTION";
    };
  }
}
