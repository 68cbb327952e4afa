package dev.millrace.integration;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.model.Row;
import dev.millrace.model.adapter.AdapterProperty;
import dev.millrace.model.adapter.AdapterSetup;
import dev.millrace.model.adapter.Batch;
import dev.millrace.model.adapter.Incoming;
import dev.millrace.model.adapter.InputPlugIn;
import dev.millrace.model.adapter.OutputPlugIn;
import dev.millrace.model.adapter.RowReader;
import dev.millrace.model.adapter.RowWriter;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

/** Types of adapter that users add. */
public class AdapterPlugInsIT {
  private static final List<Long> WRITTEN = new CopyOnWriteArrayList<>();

  /** In, it counts to UP TO. Out, it keeps even numbers and rejects odd ones. */
  public static final class Numbers implements InputPlugIn, OutputPlugIn {
    @Override
    public String name() {
      return "Numbers";
    }

    @Override
    public List<AdapterProperty> properties() {
      return List.of(AdapterProperty.optional("UP TO", AdapterProperty.Kind.COUNT));
    }

    @Override
    public RowReader open(AdapterSetup setup, String position) {
      return new RowReader() {
        private long count;

        @Override
        public Incoming next(Duration patience) {
          if (hasEnded()) {
            return null;
          }
          Row row = new Row(1);
          row.setLong(0, ++count);
          return new Incoming.Values("number " + count, row, null);
        }

        @Override
        public boolean hasEnded() {
          return count == Long.parseLong(setup.get("UP TO", "1"));
        }

        @Override
        public void close() {}
      };
    }

    @Override
    public RowWriter open(AdapterSetup setup) {
      return new RowWriter() {
        @Override
        public void write(Batch batch) {
          for (int index = 0; index < batch.rows().size(); index++) {
            long number = batch.rows().get(index).getLong(0);
            if (number % 2 == 0) {
              WRITTEN.add(number);
            } else {
              batch.reject(index, number + " is odd");
            }
          }
        }

        @Override
        public void close() {}
      };
    }
  }

  @Test
  void areFoundCheckedAndRun() {
    String program =
        """
        CREATE INPUT STREAM S SCHEMA (n LONG);
        ATTACH INPUT ADAPTER i TYPE numbers TO STREAM S PROPERTIES %s = 4;
        ATTACH OUTPUT ADAPTER o TYPE numbers TO STREAM S;
        """;

    assertThat(Ran.of(program.formatted("UP_TOO"), "").failure()).contains("did you mean UP TO?");
    assertThat(Ran.of(program.formatted("UpTo"), "", "--strict").failure()).contains("3 is odd");
    assertThat(WRITTEN).containsExactly(2L, 4L);
  }
}
