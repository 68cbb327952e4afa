package dev.millrace.cases;

import dev.millrace.model.Answer;
import dev.millrace.model.Row;
import dev.millrace.model.query.SnapshotQuery;
import java.util.List;

/** One case's plan, running. */
public interface CaseRun extends AutoCloseable {
  /** Returns when it has had all its effect. The first is what the topics hold at deployment. */
  void deliver(Backlog backlog);

  Answer query(SnapshotQuery query);

  /** All that an output stream, or the error stream, has published. */
  List<Row> published(String stream);

  @Override
  void close();
}
