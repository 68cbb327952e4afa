package dev.millrace.server.catalog;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.UncheckedIOException;

/** The values of the catalog's records: JSON objects with a format version. */
final class CatalogFormat {
  private static final ObjectMapper JSON =
      JsonMapper.builder(
              JsonFactory.builder()
                  .streamReadConstraints(
                      StreamReadConstraints.builder().maxStringLength(Integer.MAX_VALUE).build())
                  .build())
          .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .disable(MapperFeature.AUTO_DETECT_IS_GETTERS)
          .build();

  private CatalogFormat() {}

  static byte[] write(Object entryOrNote) {
    ObjectNode tree = JSON.valueToTree(entryOrNote);
    try {
      return JSON.writeValueAsBytes(tree.put("version", Entry.VERSION));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static <T> T read(byte[] record, Class<T> type) throws IOException {
    JsonNode tree = JSON.readTree(record);
    if (tree.path("version").asInt() != Entry.VERSION) {
      throw new IOException(
          "its format version is '%s', and this release reads version %d"
              .formatted(tree.path("version").asText(), Entry.VERSION));
    }
    return JSON.treeToValue(tree, type);
  }
}
