package dev.millrace.planner.explain;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What there is to say of a plan. Its component names are the fields of the JSON form. */
record Report(
    String project,
    int partitions,
    List<StagePart> stages,
    List<AdapterPart> adapters,
    List<String> warnings) {
  /**
   * An adapter, or the writer of an EXECUTE STATEMENT.
   *
   * @param direction input or output
   */
  record AdapterPart(String name, String type, String direction, String stream) {}

  /**
   * A stage.
   *
   * @param columns those of the input that are decoded
   */
  record StagePart(
      String id,
      int tasks,
      String split,
      @Nullable String input,
      List<String> columns,
      List<OperatorPart> operators,
      List<Exchange> exchanges) {}

  /**
   * An operator.
   *
   * @param state each thing that it remembers, with what bounds it
   */
  record OperatorPart(
      String id,
      String kind,
      List<String> reads,
      List<String> writes,
      List<String> state,
      List<String> indexes) {}

  /**
   * A route.
   *
   * @param kind hash, broadcast or single
   */
  record Exchange(
      String channel,
      String to,
      String kind,
      List<String> key,
      List<String> columns,
      @Nullable String filter) {
    String how() {
      if (kind.equals("hash")) {
        return "by hash of " + String.join(", ", key);
      }
      return kind.equals("broadcast") ? "by broadcast" : "to its one task";
    }
  }
}
