package dev.millrace.planner.declare;

import dev.millrace.model.Column;
import dev.millrace.model.Type;
import dev.millrace.model.diagnostic.Span;
import dev.millrace.model.plan.RecordFormat;
import dev.millrace.parser.ast.Name;
import dev.millrace.parser.ast.Property;
import dev.millrace.parser.ast.Statement;
import dev.millrace.parser.ast.Term;
import dev.millrace.planner.bind.Constants;
import dev.millrace.planner.bind.Globals;
import dev.millrace.planner.bind.Problems;
import dev.millrace.planner.bind.Rejected;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The PROPERTIES of one stream or window. A value with an error is reported, and reads as absent.
 */
public final class Settings {
  private final Relation relation;
  private final Globals globals;
  private final Problems problems;
  private final Map<Setting, Property> written = new EnumMap<>(Setting.class);

  public Settings(Relation relation, Globals globals) {
    this.relation = relation;
    this.globals = globals;
    this.problems = globals.problems();
    Statement.CreateStream stream = relation.streamDeclaration();
    Statement.CreateWindow window = relation.windowDeclaration();
    if (window != null) {
      window.properties().forEach(this::add);
    } else if (stream != null) {
      addEslClauses(stream);
      stream.properties().forEach(this::add);
    }
  }

  RecordFormat format() {
    String[] words =
        Stream.of(RecordFormat.values()).map(RecordFormat::word).toArray(String[]::new);
    return choice(Setting.FORMAT, words)
        .map(word -> RecordFormat.valueOf(word.toUpperCase(Locale.ROOT)))
        .orElse(RecordFormat.JSON);
  }

  /** Reports what is wrong with the properties of a stream that needs none. */
  public static void check(Relation local, Globals globals) {
    new Settings(local, globals).format();
  }

  /** The INDEXCOLUMNS of a window. */
  public List<Integer> indexColumns() {
    return columns(Setting.INDEXCOLUMNS).orElse(List.of());
  }

  boolean has(Setting setting) {
    return written.containsKey(setting);
  }

  /** Where the setting is named, or else the stream. */
  Span nameSpan(Setting setting) {
    return Optional.ofNullable(written.get(setting))
        .map(Property::name)
        .orElse(relation.name())
        .span();
  }

  /** Where its value is, or else the stream's name. */
  Span valueSpan(Setting setting) {
    return Optional.ofNullable(written.get(setting))
        .map(property -> property.value().span())
        .orElse(relation.name().span());
  }

  Optional<String> text(Setting setting) {
    return read(setting, value -> text(setting, value));
  }

  Optional<Long> delay(Setting setting) {
    return read(setting, constants(setting)::delay);
  }

  boolean isTrue(Setting setting) {
    return read(setting, constants(setting)::truth).orElse(false);
  }

  /** The one of the options that the value spells in any case. */
  Optional<String> choice(Setting setting, String... options) {
    return read(
        setting,
        value -> {
          String text = text(setting, value);
          return Stream.of(options)
              .filter(text::equalsIgnoreCase)
              .findFirst()
              .orElseThrow(
                  () ->
                      problems.reject(
                          "bad-value",
                          value.span(),
                          setting + " cannot be " + text,
                          Problems.suggest(
                              text, List.of(options), "write " + String.join(" or ", options))));
        });
  }

  Optional<List<Integer>> columns(Setting setting) {
    return read(
        setting,
        value -> {
          String text = text(setting, value);
          if (relation.schema().indexOf(text) >= 0) {
            return List.of(relation.schema().indexOf(text));
          }
          List<String> names = text.isBlank() ? List.of() : List.of(text.split(",", -1));
          return problems
              .each(
                  names,
                  name ->
                      relation.column(
                          new Name(name.strip().replace("`", ""), value.span()), problems))
              .stream()
              .distinct()
              .toList();
        });
  }

  /** A column of the type. */
  Optional<Integer> column(Setting setting, Type type) {
    return read(
        setting,
        value -> {
          int index = relation.column(new Name(text(setting, value), value.span()), problems);
          Column column = relation.schema().column(index);
          if (column.type() != type) {
            throw problems.reject(
                "type-mismatch",
                value.span(),
                "%s names a %s, but %s is of type %s"
                    .formatted(setting, type, column.name(), column.type()),
                "declare the column as "
                    + type
                    + (type == Type.TIMESTAMP
                        ? "; numbers and text are read into it as TIMESTAMP FORMAT says"
                        : ""));
          }
          return index;
        });
  }

  private <T> Optional<T> read(Setting setting, Function<Term, T> reader) {
    try {
      return Optional.ofNullable(written.get(setting)).map(Property::value).map(reader);
    } catch (Rejected reported) {
      return Optional.empty();
    }
  }

  private String text(Setting setting, Term value) {
    if (value instanceof Term.Reference word) {
      return (word.qualifier() == null ? "" : word.qualifier() + ".") + word.name();
    }
    return constants(setting).text(value);
  }

  private Constants constants(Setting setting) {
    return new Constants(globals, setting.toString());
  }

  private void addEslClauses(Statement.CreateStream stream) {
    if (stream.topic() != null) {
      add(new Property(new Name(Setting.TOPIC.toString(), stream.topic().span()), stream.topic()));
    }
    Name column = stream.timeColumn();
    if (column != null) {
      add(
          new Property(
              new Name(Setting.TIMESTAMP_COLUMN.toString(), column.span()),
              new Term.Reference(null, column, column.span())));
    }
  }

  private void add(Property property) {
    Name name = property.name();
    Setting setting = Setting.named(name.text()).orElse(null);
    if (setting == null) {
      problems.report(
          "unknown-property", name.span(), "there is no property " + name, helpFor(name));
    } else if (!setting.appliesTo(relation.kind())) {
      String kind = relation.kind() + (relation.kind() == Relation.Kind.WINDOW ? "" : " STREAM");
      problems.report(
          "misplaced-property",
          name.span(),
          "%s is a property of %sS, and %s is declared as %s"
              .formatted(setting, setting.holders(), relation.name(), kind),
          setting == Setting.KEY && relation.kind() == Relation.Kind.INPUT
              ? "to say how an input's topic is keyed, write PARTITIONED BY"
              : "remove it, or write CREATE " + setting.holders());
    } else if (written.putIfAbsent(setting, property) != null) {
      problems.report(
          "duplicate-property", name.span(), setting + " is set twice", "remove one of them");
    }
  }

  private String helpFor(Name unknown) {
    List<String> fitting =
        Stream.of(Setting.values())
            .filter(setting -> setting.appliesTo(relation.kind()))
            .map(Setting::toString)
            .toList();
    return switch (unknown.key()) {
      case "kafka_topic" -> "did you mean TOPIC?";
      case "value_format" -> "did you mean FORMAT?";
      case "timestamp" -> "did you mean TIMESTAMP COLUMN?";
      default ->
          Problems.suggest(
              unknown.text(), fitting, "the properties here are " + String.join(", ", fitting));
    };
  }
}
