package dev.millrace.benchmarks.comparison;

import java.util.List;
import java.util.Map;

/** What the engines are compared on. Its {@code toString} is its name. */
public interface Query {
  String MAIN = "main.ccl";

  List<String> inputTopics();

  /** The timestamp of a row of the input. It never falls. */
  long milliOf(int row);

  /**
   * The files of its project, from {@link #MAIN} on. It publishes into the stream that has its
   * name.
   */
  Map<String, String> ccl();

  /** A script with the placeholders that {@link FlinkEngine} fills. */
  String flinkSql();

  Verifier verifier(Job job, EngineName engine);

  /** How many of the last rows of the input it can be run on. */
  default int mostRows(int loaded) {
    return loaded;
  }

  /** Whether its verifiers have had a result to go by that does not come from the same engine. */
  default boolean hasReference() {
    return true;
  }
}
