package dev.millrace.model.function;

import dev.millrace.model.Type;
import java.util.List;

/**
 * What scalar and aggregate plug-ins have in common. One instance serves all threads.
 *
 * <p>Values pass as Boolean, Integer, Long, Double, String, Instant (TIMESTAMP), Duration
 * (INTERVAL) and byte[] (BLOB). Results must depend on the arguments alone, or a replay after a
 * crash will differ. Whatever a plug-in throws makes its result NULL and goes to the error stream.
 */
public interface PlugIn {
  /** The name that programs call, in any case. A built-in function of that name hides it. */
  String name();

  List<Type> parameters();

  Type returns();
}
