package dev.millrace.planner.declare;

import dev.millrace.model.Column;
import dev.millrace.model.ErrorStream;
import dev.millrace.model.Type;
import dev.millrace.model.diagnostic.Span;
import dev.millrace.model.plan.RecordFormat;
import dev.millrace.planner.bind.Globals;
import dev.millrace.planner.bind.Problems;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Names the topics of a project, and refuses those that it would use in two ways. */
public final class Topics {
  private static final int LONGEST = 249;
  private static final Pattern PORTABLE_NAME = Pattern.compile("[A-Za-z_][A-Za-z0-9_]*");
  private static final Pattern LEGAL = Pattern.compile("[A-Za-z0-9._-]+");

  /** An output stream's topic and properties; with no KEY, its key is chosen from its writers. */
  public record Published(
      Relation stream,
      String topic,
      @Nullable List<Integer> key,
      int tombstoneColumn,
      Span tombstoneSpan,
      RecordFormat format) {}

  private final String project;
  private final Target target;
  private final Globals globals;
  private final Problems problems;
  private final Map<String, String> readers = new HashMap<>();

  public Topics(String project, Target target, Globals globals) {
    this.project = project;
    this.target = target;
    this.globals = globals;
    this.problems = globals.problems();
  }

  public String errorTopic() {
    return byDefault(ErrorStream.NAME);
  }

  /** Call it once all inputs have their topics. */
  public Published output(Relation stream) {
    Settings settings = new Settings(stream, globals);
    return new Published(
        stream,
        topic(stream, settings),
        settings.columns(Setting.KEY).orElse(null),
        settings.column(Setting.TOMBSTONE_COLUMN, Type.BOOLEAN).orElse(-1),
        settings.nameSpan(Setting.TOMBSTONE_COLUMN),
        outputFormat(stream, settings));
  }

  /** Avro, Protobuf and XML write the columns' names, and take fewer than CCL does. */
  private RecordFormat outputFormat(Relation stream, Settings settings) {
    RecordFormat format = settings.format();
    if (format == RecordFormat.JSON || format == RecordFormat.CSV) {
      return format;
    }
    for (Column column : stream.schema().columns()) {
      if (!PORTABLE_NAME.matcher(column.name()).matches()) {
        problems.report(
            "bad-field-name",
            settings.valueSpan(Setting.FORMAT),
            "the format %s cannot name a field `%s`".formatted(format.word(), column.name()),
            "rename the column with AS, using only ASCII letters, digits and underscores");
      }
    }
    return format;
  }

  String input(Relation stream, Settings settings) {
    String topic = topic(stream, settings);
    readers.putIfAbsent(topic, stream.name().text());
    return topic;
  }

  boolean isDeclared(Settings settings) {
    return target == Target.CLUSTER && settings.has(Setting.TOPIC);
  }

  String byDefault(String stream) {
    return byDefault(project, stream);
  }

  /** What Kafka does not take in a name is written as {@code _x} and its hexadecimal code. */
  public static String byDefault(String project, String stream) {
    return (project + "." + stream)
        .codePoints()
        .mapToObj(
            code ->
                LEGAL.matcher(Character.toString(code)).matches()
                    ? Character.toString(code)
                    : "_x%X_".formatted(code))
        .collect(Collectors.joining());
  }

  private String topic(Relation stream, Settings settings) {
    String standard = byDefault(stream.name().text());
    String named = settings.text(Setting.TOPIC).orElse(standard);
    Span span = settings.valueSpan(Setting.TOPIC);
    if (!LEGAL.matcher(named).matches()
        || named.length() > LONGEST
        || named.equals(".")
        || named.equals("..")) {
      problems.report(
          "bad-topic",
          span,
          "Kafka would not take the name of the topic of " + stream.name(),
          "set TOPIC to at most "
              + LONGEST
              + " ASCII letters, digits, dots, underscores and hyphens");
    }
    String topic = target == Target.CLUSTER ? named : standard;
    if (topic.equals(errorTopic())) {
      problems.report(
          "shared-topic",
          span,
          topic + " is the topic of this project's error stream",
          "choose another TOPIC");
    } else if (readers.containsKey(topic)) {
      problems.report(
          "shared-topic",
          span,
          "input stream " + readers.get(topic) + " already reads the topic " + topic,
          stream.kind() == Relation.Kind.INPUT
              ? "declare one input stream with all the columns, and derive the other from it"
              : "write to another TOPIC, or the project would read its own results");
    }
    return topic;
  }
}
