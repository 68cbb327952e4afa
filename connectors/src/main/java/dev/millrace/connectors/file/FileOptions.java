package dev.millrace.connectors.file;

import java.nio.charset.Charset;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a user has settled about a file. The rest is found out from the file. */
public final class FileOptions {
  public static final FileOptions DEFAULT = new FileOptions(Map.of());

  /** What {@link #with} takes. */
  public static final List<String> NAMES =
      List.of(
          "format",
          "encoding",
          "delimiter",
          "decimal",
          "date-order",
          "numeric-dates",
          "header",
          "null",
          "missing-columns",
          "spaces");

  private final Map<String, String> values;

  private FileOptions(Map<String, String> values) {
    this.values = values;
  }

  /** Throws IllegalArgumentException, with a message for the user, if either is wrong. */
  public FileOptions with(String name, String value) {
    Map<String, String> more = new HashMap<>(values);
    more.put(name, checked(name, value));
    return new FileOptions(more);
  }

  public @Nullable FileFormat format() {
    String format = values.get("format");
    return format == null ? null : FileFormat.ofName("." + format);
  }

  @Nullable Charset encoding() {
    return values.containsKey("encoding") ? Charset.forName(values.get("encoding")) : null;
  }

  /** The delimiter, or 0. */
  char delimiter() {
    return values.getOrDefault("delimiter", "\0").charAt(0);
  }

  /** Whether the decimal mark is a point. */
  @Nullable Boolean decimalPoint() {
    return is("decimal", "point");
  }

  @Nullable Boolean dayFirst() {
    return is("date-order", "dmy");
  }

  /** Whether a number in a TIMESTAMP column counts days as spreadsheets do. */
  @Nullable Boolean serialDates() {
    return is("numeric-dates", "spreadsheet");
  }

  /** The header's line, 0 if there is none, or -1 if it is to be found. */
  int headerLine() {
    return Integer.parseInt(values.getOrDefault("header", "-1"));
  }

  /** What stands for NULL, in place of the usual spellings. */
  @Nullable Set<String> nulls() {
    String words = values.get("null");
    return words == null ? null : Set.copyOf(List.of(words.split(",", -1)));
  }

  boolean allowsMissingColumns() {
    return "null".equals(values.get("missing-columns"));
  }

  @Nullable Boolean trimsSpaces() {
    return is("spaces", "trim");
  }

  private @Nullable Boolean is(String name, String value) {
    return values.containsKey(name) ? Boolean.valueOf(value.equals(values.get(name))) : null;
  }

  private static String checked(String name, String value) {
    return switch (name) {
      case "format" -> oneOf(name, value, "json", "jsonl", "ndjson", "csv", "tsv");
      case "encoding" -> charset(value);
      case "delimiter" -> delimiterNamed(value);
      case "decimal" ->
          oneOf(name, value.replace(".", "point").replace(",", "comma"), "point", "comma");
      case "date-order" -> oneOf(name, value, "dmy", "mdy");
      case "numeric-dates" -> oneOf(name, value, "epoch", "spreadsheet");
      case "header" -> headerNamed(value);
      case "null" -> value;
      case "missing-columns" -> oneOf(name, value, "refuse", "null");
      case "spaces" -> oneOf(name, value, "trim", "keep");
      default ->
          throw new IllegalArgumentException(
              "a file has no option " + name + "; it has " + String.join(", ", NAMES));
    };
  }

  private static String oneOf(String name, String value, String... choices) {
    String word = value.toLowerCase(Locale.ROOT);
    if (!List.of(choices).contains(word)) {
      throw wrong(name, value, String.join(" or ", choices));
    }
    return word;
  }

  private static String charset(String value) {
    try {
      return Charset.forName(value).name();
    } catch (IllegalArgumentException e) {
      throw wrong("encoding", value, "a name such as utf-8, windows-1251 or shift_jis");
    }
  }

  private static String delimiterNamed(String value) {
    String mark =
        switch (value.toLowerCase(Locale.ROOT)) {
          case "comma" -> ",";
          case "semicolon" -> ";";
          case "tab", "\\t" -> "\t";
          case "pipe" -> "|";
          default -> value;
        };
    if (!mark.matches("[\\t\\x01\\x1F\\p{Punct}&&[^\"]]")) {
      throw wrong("delimiter", value, "comma, semicolon, tab, pipe or one punctuation mark");
    }
    return mark;
  }

  private static String headerNamed(String value) {
    if (!value.matches("(?i)none|[1-9]\\d{0,3}")) {
      throw wrong("header", value, "the number of its line, or none");
    }
    return value.equalsIgnoreCase("none") ? "0" : value;
  }

  private static IllegalArgumentException wrong(String name, String value, String help) {
    return new IllegalArgumentException("%s cannot be '%s'; write %s".formatted(name, value, help));
  }
}
