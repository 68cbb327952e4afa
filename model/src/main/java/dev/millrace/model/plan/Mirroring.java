package dev.millrace.model.plan;

import dev.millrace.model.Column;
import dev.millrace.model.Schema;
import dev.millrace.model.Type;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a MASTER window reaches mirrors in other projects: over a compacted topic of one partition.
 *
 * <p>A record's key is the number of a slot, and its value the row that is in that slot now, or
 * nothing once the row has left. A row that displaces another takes over its slot. The slot {@link
 * #RESET} says that the master has started afresh.
 */
public final class Mirroring {
  /** Follows the columns of the window, in the topic and in a mirror, where no query sees it. */
  public static final Column SLOT = new Column("$slot", Type.LONG);

  /** Follows the slot, and is true for a record without a value. */
  public static final Column GONE = new Column("$gone", Type.BOOLEAN);

  public static final long RESET = -1;

  private static final String SUFFIX = ".changes";

  private Mirroring() {}

  /** The name of the output stream by which a master is followed. */
  public static String streamOf(String window) {
    return window.toLowerCase(Locale.ROOT) + SUFFIX;
  }

  /** The window, in lower case, whose changes a stream of this name would hold; or null. */
  public static @Nullable String windowOf(String stream) {
    return stream.endsWith(SUFFIX) ? stream.substring(0, stream.length() - SUFFIX.length()) : null;
  }

  /** The name of the input that follows a master. */
  public static String inputOf(String project, String window) {
    return "$" + project + "." + window;
  }

  public static boolean isFollower(Input input) {
    return input.schema().columns().contains(SLOT) && input.name().startsWith("$");
  }

  /** The sinks that write the changes of a program's masters. */
  public static List<Operator.Sink> masters(Program program) {
    List<String> streams =
        program.operators(Operator.Removed.class).stream()
            .filter(Operator.Removed::changes)
            .map(Operator.Removed::into)
            .toList();
    return program.operators(Operator.Sink.class).stream()
        .filter(sink -> streams.contains(sink.source().channel()))
        .toList();
  }

  /** The columns of a record. */
  public static Schema ofChanges(Schema window) {
    return new Schema(Stream.concat(window.columns().stream(), Stream.of(SLOT, GONE)).toList());
  }

  /** Only the columns that the window declares. */
  public static Schema declared(Schema schema) {
    int slot = schema.columns().indexOf(SLOT);
    return slot < 0 ? schema : new Schema(schema.columns().subList(0, slot));
  }
}
