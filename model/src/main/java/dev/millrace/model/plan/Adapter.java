package dev.millrace.model.plan;

import dev.millrace.model.expression.Expression;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Something outside the stages that feeds an input stream, or takes the rows of an output stream.
 *
 * @param name unique in its program; what it has done so far is stored under it
 * @param type in lower case; {@link #DATABASE} for EXECUTE STATEMENT
 * @param stream the name of an {@link Input}, or the channel of an {@link Operator.Sink}
 * @param ownStream whether the planner made that output stream up for this adapter
 * @param options the properties that the program sets, by their names in capitals
 */
public record Adapter(
    String name,
    Direction direction,
    String type,
    String stream,
    boolean ownStream,
    List<Option> options,
    @Nullable Statement statement) {
  public static final String DATABASE = "database";

  public Adapter {
    options = List.copyOf(options);
  }

  /** Which way its rows go. */
  public enum Direction {
    INPUT,
    OUTPUT
  }

  /** A property and its checked value. */
  public record Option(String name, String value) {}

  /**
   * The SQL of EXECUTE STATEMENT.
   *
   * @param sql with a JDBC mark for each parameter
   * @param parameters over a row of the stream as source 0
   * @param continues ON ERROR CONTINUE
   */
  public record Statement(
      String service, String sql, List<Expression> parameters, boolean continues) {}

  public Optional<String> option(String property) {
    return options.stream()
        .filter(option -> option.name().equals(property))
        .map(Option::value)
        .findFirst();
  }
}
