package dev.millrace.connectors.file;

import dev.millrace.connectors.UnreadableException;
import dev.millrace.connectors.field.RecordLayout;
import dev.millrace.connectors.json.JsonDecoder;
import dev.millrace.connectors.json.JsonFields;
import dev.millrace.model.Row;
import java.io.IOException;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The rows of a JSON file, whose objects are read as the records of a topic are. */
final class JsonRows implements RowSource {
  private final JsonRecords records;
  private final RecordLayout layout;
  private final JsonDecoder decoder;
  private final Consumer<String> notes;
  private boolean checked;

  JsonRows(JsonRecords records, RecordLayout layout, Consumer<String> notes) {
    this.records = records;
    this.layout = layout;
    this.notes = notes;
    decoder = new JsonDecoder(layout);
  }

  @Override
  public @Nullable FileRecord next() throws IOException {
    FileRecord record = records.next();
    if (record == null || record.problem() != null) {
      return record;
    }
    byte[] bytes = Objects.requireNonNull(record.bytes());
    try {
      Row row = decoder.decode(bytes);
      if (!checked) {
        checked = true;
        noteIfNoColumn(record.line(), bytes);
      }
      return new FileRecord(record.line(), bytes, row, null);
    } catch (UnreadableException e) {
      return new FileRecord(record.line(), bytes, null, e.getMessage());
    }
  }

  /** Missing fields are NULL, so rows that an API wrapped in an object would pass for one row. */
  private void noteIfNoColumn(long line, byte[] bytes) {
    @Nullable Object[] found = new Object[layout.schema().size()];
    new JsonFields(layout.jsonPaths(RecordLayout.everyColumn(layout.schema()))).find(bytes, found);
    if (Arrays.stream(found).allMatch(Objects::isNull)) {
      notes.accept(
          "line %d has none of the stream's columns, so its row is all NULL; a nested field needs a PATH, and an array within an object must be taken out of it"
              .formatted(line));
    }
  }
}
