package dev.millrace.model.plan;

import dev.millrace.model.query.Cell;
import dev.millrace.model.query.Source;
import dev.millrace.model.window.Window;
import java.util.ArrayList;
import java.util.List;

/**
 * One way into an operator.
 *
 * @param source the index in FROM, for ROWS and EDIT
 * @param index which of the window's edits, or which of the operator's cells
 * @param triggers whether a row here can make the operator publish
 */
public record Port(String channel, Role role, int source, int index, boolean triggers) {
  /** What a row on the port does. */
  public enum Role {
    ROWS,
    EDIT,
    CELL,
    START
  }

  static final Port START = new Port(Channel.START, Role.START, 0, 0, false);

  /** Each source's rows and then its edits, in FROM order; then the cells. */
  static List<Port> of(List<Source> sources, List<Cell> cells) {
    boolean hasStream = sources.stream().anyMatch(source -> source.window() == null);
    List<Port> ports = new ArrayList<>();
    for (int s = 0; s < sources.size(); s++) {
      Window window = sources.get(s).window();
      boolean triggers = window == null || !hasStream;
      ports.add(new Port(sources.get(s).channel(), Role.ROWS, s, 0, triggers));
      for (int e = 0; window != null && e < window.edits().size(); e++) {
        ports.add(new Port(window.edits().get(e).channel(), Role.EDIT, s, e, triggers));
      }
    }
    for (int c = 0; c < cells.size(); c++) {
      ports.add(new Port(cells.get(c).channel(), Role.CELL, 0, c, false));
    }
    return ports;
  }
}
