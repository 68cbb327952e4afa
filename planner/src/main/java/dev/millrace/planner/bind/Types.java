package dev.millrace.planner.bind;

import dev.millrace.model.Type;
import dev.millrace.parser.ast.Name;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The names of types. */
public final class Types {
  private static final Map<String, Type> BY_NAME = byName();

  private Types() {}

  public static Type of(Name name, Problems problems) {
    Type type = BY_NAME.get(name.text().toUpperCase(Locale.ROOT));
    if (type != null) {
      return type;
    }
    String help =
        switch (name.key()) {
          case "decimal", "numeric" -> "use FLOAT, or a LONG that counts the smallest unit";
          case "text" -> "use STRING";
          case "bool" -> "use BOOLEAN";
          case "bytes", "binary", "varbinary" -> "use BLOB";
          case "date", "time", "datetime", "timestamp_ltz" -> "use TIMESTAMP";
          case "smallint", "tinyint" -> "use INTEGER";
          default ->
              Problems.suggest(
                  name.text(),
                  BY_NAME.keySet(),
                  "the types are "
                      + Problems.list(Stream.of(Type.values()).map(Type::name).toList()));
        };
    throw problems.reject("unknown-type", name.span(), "there is no type " + name, help);
  }

  /** The type whose name, in any case, the text begins with. */
  public static Optional<Type> atStartOf(String text) {
    String upper = text.toUpperCase(Locale.ROOT);
    return BY_NAME.entrySet().stream()
        .filter(entry -> upper.startsWith(entry.getKey()))
        .map(Map.Entry::getValue)
        .findFirst()
        .or(() -> Optional.of(Type.TIMESTAMP).filter(type -> upper.startsWith("TIME")));
  }

  private static Map<String, Type> byName() {
    Map<String, Type> types = new LinkedHashMap<>();
    for (Type type : Type.values()) {
      types.put(type.name(), type);
    }
    types.put("INT", Type.INTEGER);
    types.put("BIGINT", Type.LONG);
    types.put("REAL", Type.FLOAT);
    types.put("DOUBLE", Type.FLOAT);
    types.put("CHAR", Type.STRING);
    types.put("VARCHAR", Type.STRING);
    return types;
  }
}
