package dev.millrace.server.adapter;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.millrace.model.adapter.RefusedByTargetException;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/**
 * What an adapter has done, as its log stores it in JSON.
 *
 * @param rejectedThrough the offsets before which a rejected row is in the error stream already
 * @param ended whether an input has no more to give
 */
record Progress(
    int version, @Nullable String position, String rejectedThrough, long rejected, boolean ended) {
  private static final int VERSION = 1;
  private static final ObjectMapper JSON = new ObjectMapper();

  static final Progress NONE = new Progress(VERSION, null, "", 0, false);

  Progress at(String newPosition, boolean hasEnded) {
    return new Progress(version, newPosition, rejectedThrough, rejected, hasEnded);
  }

  Progress rejecting(String through) {
    return new Progress(version, position, through, rejected + 1, ended);
  }

  byte[] write() {
    try {
      return JSON.writeValueAsBytes(this);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static Progress read(byte[] value) throws IOException {
    JsonNode tree = JSON.readTree(value);
    if (tree.path("version").asInt() != VERSION) {
      throw new RefusedByTargetException("a later release has run this adapter: upgrade this node");
    }
    return JSON.treeToValue(tree, Progress.class);
  }
}
