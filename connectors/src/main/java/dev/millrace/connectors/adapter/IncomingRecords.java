package dev.millrace.connectors.adapter;

import dev.millrace.connectors.UnreadableException;
import dev.millrace.connectors.field.RecordLayout;
import dev.millrace.connectors.record.Message;
import dev.millrace.connectors.record.RecordDecoder;
import dev.millrace.model.adapter.Incoming;
import java.util.HashMap;
import java.util.Map;

/** Reads the records that an input adapter gives in its stream's FORMAT. */
public final class IncomingRecords {
  private final RecordDecoder decoder;

  public IncomingRecords(Attachment attachment) {
    decoder = new RecordDecoder(RecordLayout.of(attachment.input()), attachment.host().registry());
  }

  /** A row or a rejection, or the record itself if it is a tombstone that the stream skips. */
  public Incoming decode(Incoming.Encoded record) {
    if (record.value() == null && !decoder.takesTombstones()) {
      return record;
    }
    Map<String, byte[]> headers = new HashMap<>();
    record.headers().forEach(header -> headers.compute(header.name(), (n, old) -> header.value()));
    long millis = record.millis() < 0 ? System.currentTimeMillis() : record.millis();
    try {
      Message message = new Message(record.key(), record.value(), headers, millis);
      return new Incoming.Values(record.place(), decoder.decode(message), record.value());
    } catch (UnreadableException e) {
      return new Incoming.Unreadable(
          record.place(), String.valueOf(e.getMessage()), record.value());
    }
  }
}
