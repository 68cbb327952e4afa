package dev.millrace.runtime;

import dev.millrace.engine.time.Moment;
import java.util.List;

/**
 * Where a revision of a project begins.
 *
 * @param cut the revision before has done all that precedes it
 * @param parcelTopic holds what new operators start from, if there are any {@code parcels}
 * @param offsets where the inputs that it adds are first read
 */
public record Beginning(Moment cut, String parcelTopic, long parcels, List<RecordPlace> offsets) {
  public static final Beginning FIRST = new Beginning(Moment.NONE, "", 0, List.of());
}
