package dev.millrace.cli.shell;

import dev.millrace.api.ProjectInfo;
import dev.millrace.model.Column;
import java.util.ArrayList;
import java.util.List;

/**
 * A stream or a PUBLIC window of a deployed project.
 *
 * @param topic empty for a window
 */
record Relation(String name, Kind kind, String topic, List<Column> columns) {
  enum Kind {
    INPUT,
    OUTPUT,
    WINDOW
  }

  static List<Relation> of(ProjectInfo project) {
    List<Relation> all = new ArrayList<>();
    project
        .inputs()
        .forEach(in -> all.add(new Relation(in.stream(), Kind.INPUT, in.topic(), in.columns())));
    project
        .outputs()
        .forEach(
            out -> all.add(new Relation(out.stream(), Kind.OUTPUT, out.topic(), out.columns())));
    project
        .windows()
        .forEach(window -> all.add(new Relation(window.name(), Kind.WINDOW, "", window.columns())));
    return all;
  }

  boolean isStream() {
    return kind != Kind.WINDOW;
  }
}
