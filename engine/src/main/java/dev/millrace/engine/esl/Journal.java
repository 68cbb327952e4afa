package dev.millrace.engine.esl;

import dev.millrace.model.Row;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The changes of one call: those that a statement plans, and those made, which can be undone. */
final class Journal {
  /** A journal that has grown past this is not worth keeping for the next call. */
  private static final int REUSED_SIZE = 256;

  /** A row before and after. It is null before an INSERT and after a DELETE. */
  private static final class Edit {
    LocalRows table;
    long id;
    @Nullable Row before;
    @Nullable Row after;

    Edit(LocalRows table) {
      this.table = table;
    }
  }

  private Edit[] edits = new Edit[8];
  private int planned;
  private int applied;

  void plan(LocalRows table, long id, @Nullable Row before, @Nullable Row after) {
    if (planned == edits.length) {
      edits = Arrays.copyOf(edits, 2 * planned);
    }
    Edit edit = edits[planned];
    if (edit == null) {
      edit = new Edit(table);
      edits[planned] = edit;
    }
    planned++;
    edit.table = table;
    edit.id = id;
    edit.before = before;
    edit.after = after;
  }

  /** Makes the changes that were planned, and says whether there were any. */
  boolean apply() {
    boolean any = applied < planned;
    for (; applied < planned; applied++) {
      Edit edit = edits[applied];
      edit.table.replace(edit.id, edit.before, edit.after);
    }
    return any;
  }

  void undo() {
    while (applied > 0) {
      Edit edit = edits[--applied];
      edit.table.replace(edit.id, edit.after, edit.before);
    }
    forget();
  }

  void forget() {
    planned = 0;
    applied = 0;
    if (edits.length > REUSED_SIZE) {
      edits = new Edit[8];
    }
  }
}
