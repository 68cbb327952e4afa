package dev.millrace.connectors.file;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import dev.millrace.connectors.UnreadableException;
import dev.millrace.connectors.json.JsonFields;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Tallies the fields of a JSON sample. Objects are opened, and an array is one field of text. */
final class JsonSurvey {
  private static final int MOST_FIELDS = 1_000;
  private static final int DEEPEST = 4;
  private static final JsonFactory JSON =
      JsonFactory.builder()
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNumberLength(Integer.MAX_VALUE)
                  .maxNameLength(Integer.MAX_VALUE)
                  .maxStringLength(Integer.MAX_VALUE)
                  .build())
          .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
          .build();

  private final Map<List<String>, ColumnTally> tallies = new LinkedHashMap<>();
  private final Map<List<String>, List<String>> firstSpellings = new HashMap<>();
  private final Set<List<String>> inRecord = new HashSet<>();
  private final FileOptions options;

  private JsonSurvey(FileOptions options) {
    this.options = options;
  }

  static Inference.Survey of(JsonRecords records, FileOptions options, Inference.Skipped skipped)
      throws IOException {
    JsonSurvey survey = new JsonSurvey(options);
    JsonFields checker = new JsonFields(Map.of());
    long rows = 0;
    for (FileRecord record = records.next(); record != null; record = records.next()) {
      if (record.problem() != null) {
        skipped.add(record.line(), record.problem());
        continue;
      }
      byte[] bytes = Objects.requireNonNull(record.bytes());
      try {
        checker.find(bytes, new Object[0]);
      } catch (UnreadableException e) {
        skipped.add(record.line(), e.getMessage());
        continue;
      }
      try (JsonParser parser = JSON.createParser(new String(bytes, StandardCharsets.UTF_8))) {
        parser.nextToken();
        survey.inRecord.clear();
        survey.addFields(parser, List.of(), record.line());
      }
      rows++;
    }
    return new Inference.Survey(rows, survey.columns(), false);
  }

  private void addFields(JsonParser parser, List<String> outer, long line) throws IOException {
    for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
      JsonToken token = parser.nextToken();
      List<String> steps = new ArrayList<>(outer);
      steps.add(name);
      if (token == JsonToken.START_OBJECT && steps.size() < DEEPEST) {
        addFields(parser, steps, line);
        continue;
      }
      ColumnTally tally =
          tallies.computeIfAbsent(spelling(steps), key -> new ColumnTally(false, options));
      if (tallies.size() > MOST_FIELDS) {
        throw new FileException(
            line, "there are over " + MOST_FIELDS + " different fields; infer from fewer rows");
      }
      if (token != JsonToken.VALUE_NULL) {
        tally.add(line, parser.getText(), token == JsonToken.VALUE_STRING);
      }
      parser.skipChildren();
    }
  }

  /** Names match ignoring case, so two spellings are one column unless a record has both. */
  private List<String> spelling(List<String> steps) {
    List<String> folded = steps.stream().map(step -> step.toLowerCase(Locale.ROOT)).toList();
    List<String> first = firstSpellings.computeIfAbsent(folded, key -> steps);
    return inRecord.add(folded) && !tallies.containsKey(steps) ? first : steps;
  }

  /** An object that is sometimes null is no column of its own. */
  private List<Inference.Seen> columns() {
    return tallies.entrySet().stream()
        .filter(entry -> entry.getValue().values() > 0 || !hasMembers(entry.getKey()))
        .map(entry -> new Inference.Seen(entry.getKey(), entry.getValue()))
        .toList();
  }

  private boolean hasMembers(List<String> steps) {
    return tallies.keySet().stream()
        .anyMatch(
            other -> other.size() > steps.size() && other.subList(0, steps.size()).equals(steps));
  }
}
