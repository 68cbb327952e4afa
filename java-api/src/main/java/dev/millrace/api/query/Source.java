package dev.millrace.api.query;

import dev.millrace.model.Type;
import java.lang.reflect.RecordComponent;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The declaration of an input stream. */
public final class Source {
  private static final Map<Type, List<Class<?>>> JAVA_TYPES =
      Map.of(
          Type.BOOLEAN, List.of(boolean.class, Boolean.class),
          Type.INTEGER,
              List.of(int.class, Integer.class, short.class, Short.class, byte.class, Byte.class),
          Type.LONG, List.of(long.class, Long.class),
          Type.FLOAT,
              List.of(double.class, Double.class, float.class, Float.class, BigDecimal.class),
          Type.STRING, List.of(String.class, char.class, Character.class, Enum.class, UUID.class),
          Type.TIMESTAMP, List.of(Instant.class, OffsetDateTime.class),
          Type.INTERVAL, List.of(Duration.class),
          Type.BLOB, List.of(byte[].class));

  private final String name;
  private final List<String> columns;
  private final List<String> properties;
  private final Watermark watermark;

  private Source(String name, List<String> columns, List<String> properties, Watermark watermark) {
    this.name = name;
    this.columns = columns;
    this.properties = properties;
    this.watermark = watermark;
  }

  /** A stream with no columns yet, in ingestion time. */
  public static Source named(String name) {
    return new Source(name, List.of(), List.of(), Watermark.ingestionTime());
  }

  /** A stream with a column for each component of a record, in ingestion time. */
  public static Source of(String name, Class<? extends Record> row) {
    Source source = named(name);
    for (RecordComponent component : row.getRecordComponents()) {
      source = source.column(component.getName(), typeOf(component));
    }
    return source;
  }

  public String name() {
    return name;
  }

  public Source column(String column, Type type) {
    List<String> more = Lists.concat(columns, List.of(Ccl.name(column) + " " + type));
    return new Source(name, more, properties, watermark);
  }

  /** The time of every query that assigns none of its own. */
  public Source watermark(Watermark other) {
    return new Source(name, columns, properties, other);
  }

  /** Reads a topic that exists, which several queries can share. A local run ignores it. */
  public Source topic(String topic) {
    return property("TOPIC", topic);
  }

  /** Any other stream property of CCL, such as {@code MAXIMUM DELAY}. */
  public Source property(String property, Comparable<?> value) {
    String words =
        Stream.of(property.strip().split(" +")).map(Ccl::word).collect(Collectors.joining(" "));
    List<String> more = Lists.concat(properties, List.of(words + " = " + Ccl.literal(value)));
    return new Source(name, columns, more, watermark);
  }

  /** The declaration in CCL. With no columns, it names a schema that is called like the stream. */
  public String toCcl() {
    List<String> all = Lists.concat(properties, watermark.properties());
    return "CREATE INPUT STREAM %s SCHEMA %s%s;"
        .formatted(
            Ccl.name(name),
            columns.isEmpty() ? Ccl.name(name) : "(" + Lists.join(columns) + ")",
            all.isEmpty() ? "" : "\n  PROPERTIES " + Lists.join(all));
  }

  private static Type typeOf(RecordComponent component) {
    for (Map.Entry<Type, List<Class<?>>> entry : JAVA_TYPES.entrySet()) {
      if (entry.getValue().stream().anyMatch(type -> type.isAssignableFrom(component.getType()))) {
        return entry.getKey();
      }
    }
    throw new IllegalArgumentException(
        "no column type fits '%s', a %s; list the columns with Source.named(...).column(...)"
            .formatted(component.getName(), component.getType().getSimpleName()));
  }
}
