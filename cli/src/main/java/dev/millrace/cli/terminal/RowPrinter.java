package dev.millrace.cli.terminal;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Prints rows in one format. */
public interface RowPrinter {
  /**
   * Prints a row, now or at the next {@link #flush}.
   *
   * @param json its line in the JSON format: under a stream's heading an object with {@code
   *     stream}, {@code time} and {@code row}, and else the bare row
   */
  void print(Heading heading, byte[] json);

  /** Says that rows of this kind may come, so that a format can show that none did. */
  default void expect(Heading heading) {}

  /** Hands the rows that it has held back to the terminal. */
  default void flush() {}

  /** Prints a whole table, whose values are anything that Jackson can write. */
  default void printAll(Heading heading, List<? extends List<? extends @Nullable Object>> rows) {
    ObjectMapper json = new ObjectMapper();
    expect(heading);
    for (List<? extends @Nullable Object> values : rows) {
      ObjectNode row = json.createObjectNode();
      for (int i = 0; i < values.size(); i++) {
        row.putPOJO(heading.columns().get(i).name(), values.get(i));
      }
      try {
        print(heading, json.writeValueAsString(row).getBytes(StandardCharsets.UTF_8));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    flush();
  }
}
