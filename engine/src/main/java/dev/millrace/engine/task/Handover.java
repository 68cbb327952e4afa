package dev.millrace.engine.task;

import dev.millrace.engine.time.Moment;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the tasks of a revision get from the revision before. */
public interface Handover {
  /** For a project's first plan. */
  Handover NONE = of(Moment.NONE, List.of());

  /** The revision before has done all that precedes this moment, and nothing else. */
  Moment cut();

  /** How many parcels of {@link Seeds} there are. */
  long parcels();

  /** One of them, or null if it has not come yet. */
  byte @Nullable [] parcel(long index);

  static Handover of(Moment cut, List<byte[]> parcels) {
    return new Handover() {
      @Override
      public Moment cut() {
        return cut;
      }

      @Override
      public long parcels() {
        return parcels.size();
      }

      @Override
      public byte[] parcel(long index) {
        return parcels.get((int) index);
      }
    };
  }
}
