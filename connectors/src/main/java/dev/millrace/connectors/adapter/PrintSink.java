package dev.millrace.connectors.adapter;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.millrace.connectors.json.JsonEncoder;
import dev.millrace.model.Row;
import dev.millrace.model.Schema;
import dev.millrace.model.adapter.Batch;
import dev.millrace.model.adapter.RowWriter;
import dev.millrace.model.text.Timestamps;
import java.io.ByteArrayOutputStream;
import java.util.function.Consumer;

/** The {@code print} adapter: the JSON lines that {@code millrace consume} prints. */
final class PrintSink implements RowWriter {
  private final String opening;
  private final JsonEncoder encoder;
  private final Consumer<byte[]> printer;

  PrintSink(String stream, Schema schema, Consumer<byte[]> printer) {
    String name = new String(JsonStringEncoder.getInstance().quoteAsString(stream));
    this.opening = "{\"stream\":\"" + name + "\",\"time\":\"";
    this.encoder = new JsonEncoder(schema);
    this.printer = printer;
  }

  @Override
  public void write(Batch batch) {
    ByteArrayOutputStream lines = new ByteArrayOutputStream();
    for (Row row : batch.rows()) {
      lines.writeBytes((opening + Timestamps.format(row.time()) + "\",\"row\":").getBytes(UTF_8));
      lines.writeBytes(encoder.encode(row));
      lines.write('}');
      lines.write('\n');
    }
    printer.accept(lines.toByteArray());
  }

  @Override
  public void close() {}
}
