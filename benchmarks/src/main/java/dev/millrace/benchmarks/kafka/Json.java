package dev.millrace.benchmarks.kafka;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.ObjectWriter;
import java.io.IOException;
import java.io.UncheckedIOException;

/** Jackson for one class, with its fast number handling turned on. */
public final class Json<T> {
  private static final ObjectMapper MAPPER =
      new ObjectMapper(
          JsonFactory.builder()
              .enable(StreamReadFeature.USE_FAST_DOUBLE_PARSER)
              .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
              .build());

  private final Class<T> type;
  private final ObjectReader reader;
  private final ObjectWriter writer;

  public Json(Class<T> type) {
    this.type = type;
    reader = MAPPER.readerFor(type);
    writer = MAPPER.writerFor(type);
  }

  public T read(byte[] bytes) {
    try {
      return type.cast(reader.readValue(bytes));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public byte[] write(T value) {
    try {
      return writer.writeValueAsBytes(value);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
