package dev.millrace.planner.wire;

import dev.millrace.model.Schema;
import dev.millrace.model.window.Edit;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The channels that analysis makes up, under provisional names, and the edits of named windows. A
 * window can be read before the statements that edit it are analysed, so until the end its edits
 * are placeholders that know only their channels.
 */
public final class Circuit {
  private static final String PROVISIONAL = "$#";

  private final Map<String, Schema> schemas = new LinkedHashMap<>();
  private final Map<String, Edit> edits = new HashMap<>();
  private final Map<String, String> editedWindows = new HashMap<>();
  private int madeUp;

  /** Adds a channel that has its final name. */
  public void add(String channel, Schema schema) {
    schemas.put(channel, schema);
  }

  /** Makes up a channel. */
  public String open(Schema schema) {
    String channel = PROVISIONAL + madeUp++ + "#";
    add(channel, schema);
    return channel;
  }

  /** Takes back a made-up channel that nothing came to use. */
  public void discard(String channel) {
    schemas.remove(channel);
  }

  /** The placeholder of an edit of the window on a channel. */
  public Edit reserveEdit(String window, boolean updates) {
    String channel = open(Schema.of());
    editedWindows.put(channel, window);
    return new Edit(channel, null, updates ? List.of() : null, null);
  }

  /** Fills the placeholder that has the edit's channel. */
  public void define(Edit edit, Schema trigger) {
    edits.put(edit.channel(), edit);
    add(edit.channel(), trigger);
  }

  /** Null for a declared channel that has not been added yet. */
  public @Nullable Schema schema(String channel) {
    return schemas.get(channel);
  }

  Map<String, Schema> schemas() {
    return schemas;
  }

  Edit edit(Edit placeholder) {
    return Objects.requireNonNull(edits.get(placeholder.channel()));
  }

  /** The channel of the window that a channel edits, if it edits one. */
  @Nullable String editedBy(String channel) {
    return editedWindows.get(channel);
  }

  static boolean isProvisional(String channel) {
    return channel.startsWith(PROVISIONAL) && channel.endsWith("#");
  }
}
