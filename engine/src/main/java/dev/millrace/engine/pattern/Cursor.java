package dev.millrace.engine.pattern;

import org.jspecify.annotations.Nullable;

/** The matches of one branch that one row decides, in order. No stored row changes meanwhile. */
interface Cursor {
  /** Moves to the first match, and says whether there is one. */
  boolean start(Candidate pivot);

  /** Moves to the next match, and says whether there is one. It may skip those of used rows. */
  boolean next();

  /** A row for each alias that has one. It is good until the cursor moves. */
  @Nullable Candidate[] match();
}
