package dev.millrace.model.query;

import dev.millrace.model.expression.Expression;
import dev.millrace.model.window.Window;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An entry of FROM: the rows of a channel, through a window unless it is read as a stream.
 *
 * @param asked where its rows come from instead; the channel then carries what clears its cache
 */
public record Source(String channel, String alias, @Nullable Window window, @Nullable Asked asked) {
  public Source(String channel, String alias, @Nullable Window window) {
    this(channel, alias, window, null);
  }

  /** The arguments of a table function; none for any other source. */
  public List<Expression> calledWith() {
    return asked instanceof TableCall call ? call.parameters() : List.of();
  }
}
