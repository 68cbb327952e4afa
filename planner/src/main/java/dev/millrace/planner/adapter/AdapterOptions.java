package dev.millrace.planner.adapter;

import dev.millrace.model.adapter.AdapterProperty;
import dev.millrace.model.adapter.AdapterType;
import dev.millrace.model.adapter.Endpoint;
import dev.millrace.model.plan.Adapter;
import dev.millrace.parser.ast.Name;
import dev.millrace.parser.ast.Property;
import dev.millrace.parser.ast.Statement;
import dev.millrace.parser.ast.Term;
import dev.millrace.planner.bind.Constants;
import dev.millrace.planner.bind.Globals;
import dev.millrace.planner.bind.Problems;
import dev.millrace.planner.bind.Syntax;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** Checks the PROPERTIES of an adapter against those that its type takes. */
final class AdapterOptions {
  /** Other names that users are likely to write, without their spaces. */
  private static final Map<String, String> SYNONYMS =
      Map.of("FILENAME", "PATH", "FILE", "PATH", "BOOTSTRAPSERVERS", "BROKERS");

  private final AdapterType type;
  private final Globals globals;
  private final Problems problems;
  private final Map<String, String> values = new TreeMap<>();

  private AdapterOptions(AdapterType type, Globals globals) {
    this.type = type;
    this.globals = globals;
    this.problems = globals.problems();
  }

  static List<Adapter.Option> of(Statement.Attach statement, AdapterType type, Globals globals) {
    return new AdapterOptions(type, globals).read(statement);
  }

  private List<Adapter.Option> read(Statement.Attach statement) {
    problems.forEach(statement.properties(), this::add);
    for (AdapterProperty property : type.properties()) {
      if (property.required() && !values.containsKey(property.name())) {
        throw problems.reject(
            "missing-property",
            statement.type().span(),
            "a %s adapter needs its %s".formatted(type.name(), property.name()),
            "add PROPERTIES %s = '...'".formatted(property.name()));
      }
    }
    return values.entrySet().stream()
        .map(entry -> new Adapter.Option(entry.getKey(), entry.getValue()))
        .toList();
  }

  private void add(Property written) {
    AdapterProperty property = named(written.name());
    if (values.put(property.name(), value(property, written.value())) != null) {
      throw problems.reject(
          "duplicate-property",
          written.name().span(),
          property.name() + " is set twice",
          "remove one of them");
    }
  }

  private AdapterProperty named(Name name) {
    String written = squeeze(name.text());
    for (String candidate : List.of(written, SYNONYMS.getOrDefault(written, written))) {
      for (AdapterProperty property : type.properties()) {
        if (squeeze(property.name()).equals(candidate)) {
          return property;
        }
      }
    }
    List<String> names = type.properties().stream().map(AdapterProperty::name).toList();
    throw problems.reject(
        "unknown-property",
        name.span(),
        "this %s adapter has no property %s".formatted(type.name(), name),
        Problems.suggest(
            name.text(),
            names,
            names.isEmpty() ? "it takes none" : "its properties are " + String.join(", ", names)));
  }

  private static String squeeze(String name) {
    return name.replace(" ", "").replace("_", "").toUpperCase(Locale.ROOT);
  }

  private String value(AdapterProperty property, Term term) {
    Constants constants = new Constants(globals, property.name());
    return switch (property.kind()) {
      case TEXT -> text(term, constants);
      case BOOLEAN -> Boolean.toString(constants.truth(term));
      case COUNT -> Long.toString(constants.count(term, 0, Long.MAX_VALUE));
      case RATE -> Double.toString(constants.positive(term));
      case CHOICE -> choice(property, term, text(term, constants));
      case PATH -> path(term, constants);
      case ENDPOINT -> {
        String text = constants.text(term);
        problems.parsed(term.span(), () -> Endpoint.parseAll(text));
        yield text;
      }
    };
  }

  private static String text(Term term, Constants constants) {
    if (term instanceof Term.Reference word && word.qualifier() == null) {
      return word.name().text();
    }
    return term instanceof Term.Literal literal && literal.kind() != Term.Literal.Kind.NULL
        ? literal.text()
        : constants.text(term);
  }

  private String choice(AdapterProperty property, Term term, String text) {
    return property.choices().stream()
        .filter(text::equalsIgnoreCase)
        .findFirst()
        .orElseThrow(
            () ->
                problems.reject(
                    "bad-value",
                    term.span(),
                    property.name() + " cannot be " + text,
                    Problems.suggest(
                        text,
                        property.choices(),
                        "write " + String.join(" or ", property.choices()))));
  }

  /** A parameter may be the path or its start. Further on it is data, and cannot lead upwards. */
  private String path(Term term, Constants constants) {
    String path = constants.text(term);
    if (path.isBlank() || path.indexOf('\0') >= 0) {
      throw problems.reject(
          "bad-value",
          term.span(),
          "this is not the name of a file",
          "write one such as 'out.csv'");
    }
    Term start = term;
    while (!start.children().isEmpty()) {
      start = start.children().get(0);
    }
    for (Term.Parameter parameter : Syntax.find(term, Term.Parameter.class)) {
      if (!parameter.equals(start)
          && Arrays.asList(constants.text(parameter).split("[/\\\\]", -1)).contains("..")) {
        throw problems.reject(
            "bad-value",
            parameter.span(),
            "the value of $%s has .. in it, and would lead out of the folder that this path names"
                .formatted(parameter.name()),
            "give it a plain name");
      }
    }
    return path;
  }
}
