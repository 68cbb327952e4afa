package dev.millrace.connectors.json;

import dev.millrace.connectors.field.RecordLayout;
import dev.millrace.connectors.field.ValueReader;
import dev.millrace.model.Row;
import org.jspecify.annotations.Nullable;

/** Reads any record, or says why it cannot be read. */
final class GeneralDecoder {
  private final int width;
  private final JsonFields fields;
  private final ValueReader values;

  GeneralDecoder(RecordLayout layout) {
    width = layout.schema().size();
    fields = new JsonFields(layout.jsonPaths(RecordLayout.everyColumn(layout.schema())));
    values = new ValueReader(layout);
  }

  Row decode(byte[] record) {
    @Nullable Object[] found = new Object[width];
    fields.find(record, found);
    return values.row(found);
  }
}
