package dev.millrace.server.console;

import dev.millrace.model.Type;
import dev.millrace.parser.Keywords;
import dev.millrace.planner.declare.Setting;
import dev.millrace.planner.function.Functions;
import java.util.List;
import java.util.stream.Stream;

/** The words of CCL, for an editor to colour and complete. Plug-ins are among the functions. */
public record Language(
    List<String> keywords, List<String> types, List<String> functions, List<String> properties) {

  public static Language installed() {
    return new Language(
        List.copyOf(Keywords.TYPES.keySet()),
        Stream.of(Type.values()).map(Type::name).toList(),
        Stream.concat(
                Functions.names().stream(), Stream.of("PREV", "FIRST", "LAST", "GETTIMESTAMP"))
            .distinct()
            .toList(),
        Stream.of(Setting.values()).map(Setting::toString).toList());
  }
}
