package dev.millrace.model.window;

import dev.millrace.model.expression.Expression;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A window. With neither policy it keeps all rows. Its expressions read the window's row as source
 * 0 and an edit's trigger as source 1, and no slot, so equal windows are equal records.
 *
 * <p>Each reader of a named window has a window of its own, fed the same rows and edits: that is
 * how the language defines what a reader sees, and it lets each be split by the key that suits it.
 *
 * @param per PER, or the GROUP BY expressions that stand in for it
 */
public record Window(
    @Nullable Lifetime lifetime,
    @Nullable Capacity capacity,
    List<Expression> per,
    List<Edit> edits) {
  public Window {
    per = List.copyOf(per);
    edits = List.copyOf(edits);
  }
}
