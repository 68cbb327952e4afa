package dev.millrace.api.environment;

import dev.millrace.connectors.json.JsonEncoder;
import dev.millrace.model.Column;
import dev.millrace.model.Micros;
import dev.millrace.model.Schema;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What stands in for an output topic in a local run: its subscribers, and its rows for later ones.
 */
final class LocalOutput {
  private static final int REMEMBERED_ROWS = 100_000;

  private final String stream;
  private final List<Column> columns;
  private final JsonEncoder encoder;
  private final List<Subscription> subscribers = new ArrayList<>();
  private @Nullable List<TimedRow> history = new ArrayList<>();

  LocalOutput(String stream, List<Column> columns) {
    this.stream = stream;
    this.columns = columns;
    encoder = new JsonEncoder(new Schema(columns));
  }

  void publish(dev.millrace.model.Row row) {
    subscribers.removeIf(Subscription::isClosed);
    if (history != null && history.size() == REMEMBERED_ROWS) {
      history = null;
    }
    if (history == null && subscribers.isEmpty()) {
      return;
    }
    TimedRow read =
        new TimedRow(
            Instant.ofEpochMilli(Micros.toMillis(row.time())),
            Json.values(columns, Json.parse(encoder.encode(row))));
    if (history != null) {
      history.add(read);
    }
    subscribers.forEach(subscriber -> subscriber.add(read));
  }

  void subscribe(Subscription subscription, boolean fromBeginning) {
    if (fromBeginning) {
      if (history == null) {
        throw new IllegalStateException(
            "%s has had over %d rows, and a local run has forgotten them; subscribe before publishing"
                .formatted(stream, REMEMBERED_ROWS));
      }
      history.forEach(subscription::add);
    }
    subscribers.add(subscription);
  }

  void close() {
    subscribers.forEach(Subscription::close);
  }
}
