package dev.millrace.cases;

import dev.millrace.cases.Script.RowLine;
import dev.millrace.cases.Script.Word;
import dev.millrace.model.ErrorStream;
import dev.millrace.model.Micros;
import dev.millrace.model.Row;
import dev.millrace.model.Schema;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.plan.Program;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** All that the streams which a script names must publish. */
final class ExpectedStreams {
  /** Times from about 1973 on are shown as dates, and earlier ones as seconds. */
  private static final long FIRST_DATED_MILLI = 100_000_000_000L;

  /** An output stream, and the first line that names it. */
  private record Named(String name, Schema schema, int line) {}

  private record Instance(List<ExpectedRow> expected, List<Row> actual) {}

  private final Program program;
  private final long earliestMillis;
  private final Map<String, Named> streams = new LinkedHashMap<>();
  private final TreeMap<Long, Map<Named, Instance>> byMillisecond = new TreeMap<>();

  ExpectedStreams(Script script, Program program, long earliestMillis) {
    this.program = program;
    this.earliestMillis = earliestMillis;
    for (RowLine row : script.expected()) {
      Named stream = find(row.stream(), row.line());
      at(row.time(), stream)
          .expected()
          .add(new ExpectedRow(row.values(), stream.schema(), stream.name()));
    }
    for (Word silent : script.silent()) {
      Named stream = find(silent.text(), silent.line());
      if (script.expected().stream()
          .anyMatch(row -> row.stream().equalsIgnoreCase(stream.name()))) {
        throw new CaseFailure(silent.line(), stream.name() + " cannot be silent and have < lines");
      }
    }
  }

  /** Throws the earliest difference from what was published. Call it once. */
  void check(Function<String, List<Row>> published) {
    for (Named stream : streams.values()) {
      published.apply(stream.name()).forEach(row -> at(row.time(), stream).actual().add(row));
    }
    byMillisecond.forEach(
        (millis, instances) ->
            instances.forEach(
                (stream, rows) -> {
                  Difference difference = Difference.between(rows.expected(), rows.actual());
                  if (difference != null) {
                    String heading =
                        "%s differs at %s%s"
                            .formatted(stream.name(), show(millis), elsewhere(stream, difference));
                    throw difference.failure(stream.line(), heading, stream.schema());
                  }
                }));
  }

  /** Points out a row that came at another time than was expected. */
  private String elsewhere(Named stream, Difference difference) {
    ExpectedRow missing = difference.missing();
    if (missing != null && difference.unexpected() == null) {
      for (var entry : byMillisecond.entrySet()) {
        Instance rows = entry.getValue().get(stream);
        if (rows != null
            && rows.expected().isEmpty()
            && rows.actual().stream().anyMatch(missing::matches)) {
          return " (such a row came at " + show(entry.getKey()) + ")";
        }
      }
    }
    return "";
  }

  private Instance at(long time, Named stream) {
    return byMillisecond
        .computeIfAbsent(
            Math.max(earliestMillis, Micros.toMillis(time)), millis -> new LinkedHashMap<>())
        .computeIfAbsent(stream, named -> new Instance(new ArrayList<>(), new ArrayList<>()));
  }

  private Named find(String written, int line) {
    List<String> outputs =
        Stream.concat(
                program.operators(Operator.Sink.class).stream().map(s -> s.source().channel()),
                Stream.of(ErrorStream.NAME))
            .toList();
    String name =
        outputs.stream()
            .filter(written::equalsIgnoreCase)
            .findFirst()
            .orElseThrow(
                () ->
                    new CaseFailure(
                        line,
                        "%s is not an OUTPUT stream; the program has %s"
                            .formatted(written, String.join(", ", outputs))));
    Schema schema =
        name.equals(ErrorStream.NAME) ? ErrorStream.SCHEMA : program.channel(name).schema();
    return streams.computeIfAbsent(name, key -> new Named(name, schema, line));
  }

  private static String show(long millis) {
    return Math.abs(millis) < FIRST_DATED_MILLI
        ? BigDecimal.valueOf(millis, 3).stripTrailingZeros().toPlainString()
        : Instant.ofEpochMilli(millis).toString();
  }
}
