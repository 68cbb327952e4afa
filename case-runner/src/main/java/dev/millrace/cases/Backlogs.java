package dev.millrace.cases;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.cases.Backlog.Entry;
import dev.millrace.cases.Script.RowLine;
import dev.millrace.cases.Script.Step;
import dev.millrace.connectors.UnreadableException;
import dev.millrace.connectors.field.RecordLayout;
import dev.millrace.connectors.json.JsonDecoder;
import dev.millrace.model.Micros;
import dev.millrace.model.Row;
import dev.millrace.model.plan.Input;
import dev.millrace.model.plan.Plan;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.LongStream;

/** Turns the steps of a script into records and heartbeats. */
final class Backlogs {
  private final Plan plan;
  private final List<Input> inputs;
  private final Map<Integer, JsonDecoder> decoders = new HashMap<>();
  private final Map<RowLine, Entry> entries = new HashMap<>();
  private final Placement placement;
  private final long now = Micros.of(Instant.now());
  private OptionalLong clock = OptionalLong.empty();
  private boolean first = true;

  Backlogs(Script script, Plan plan, long seed) {
    this.plan = plan;
    inputs = plan.program().inputs();
    placement = new Placement(plan, seed);
    for (Step step : script.steps()) {
      for (RowLine line : step.rows()) {
        Entry entry = read(line);
        entries.put(line, entry);
        placement.add(entry);
      }
    }
    // With no timed input a project's clock starts by itself, so a case's must too.
    if (inputs.stream().anyMatch(input -> input.name().equals(Input.CLOCK))) {
      clock =
          OptionalLong.of(
              script.steps().stream().flatMapToLong(s -> s.clock().stream()).findFirst().orElse(0));
    }
  }

  /** What to deliver for the next step, in order. */
  List<Backlog> next(Step step) {
    List<Entry> reference = new ArrayList<>();
    List<Entry> timed = new ArrayList<>();
    for (RowLine line : step.rows()) {
      Entry entry = Objects.requireNonNull(entries.get(line));
      boolean hasTime = inputs.get(entry.input()).timing().stamp() != Input.Stamp.NONE;
      (hasTime ? timed : reference).add(entry.on(placement.partitionOf(entry)));
    }
    LongStream times = timed.stream().filter(this::movesClock).mapToLong(Entry::time);
    clock =
        LongStream.concat(LongStream.concat(clock.stream(), step.clock().stream()), times).max();
    boolean together = first || reference.isEmpty();
    first = false;
    if (together) {
      reference.addAll(timed);
      return List.of(new Backlog(reference, clock));
    }
    // Later REFERENCE rows take effect when they are read, so they must not race the others.
    return List.of(new Backlog(reference, OptionalLong.empty()), new Backlog(timed, clock));
  }

  /** A row beyond MAXIMUM AHEAD is rejected so that it cannot make the others late. */
  private boolean movesClock(Entry entry) {
    return entry.time() <= Micros.plus(now, inputs.get(entry.input()).timing().maximumAhead());
  }

  private Entry read(RowLine line) {
    int index = inputOf(line);
    Input input = inputs.get(index);
    line.values().requireWidth(input.schema(), input.name());
    if (line.values().values().contains(ValueList.ANY)) {
      throw new CaseFailure(line.line(), "* stands for any value in expected rows only");
    }
    String json = line.values().asRecord(input.schema());
    try {
      Row row = decoders.computeIfAbsent(index, this::decoder).decode(json.getBytes(UTF_8));
      row.setTime(line.time());
      return new Entry(index, 0, line.time(), json, row, "");
    } catch (UnreadableException e) {
      return new Entry(index, 0, line.time(), json, null, String.valueOf(e.getMessage()));
    }
  }

  /** Fills the columns that a node would, and those that place the record. */
  private JsonDecoder decoder(int index) {
    Set<Integer> columns = new LinkedHashSet<>(inputs.get(index).partitionedBy());
    columns.addAll(Objects.requireNonNull(plan.stages().get(index).feed()).columns());
    return new JsonDecoder(RecordLayout.of(inputs.get(index), List.copyOf(columns)).byName());
  }

  private int inputOf(RowLine line) {
    List<String> names = new ArrayList<>();
    for (int i = 0; i < inputs.size(); i++) {
      String name = inputs.get(i).name();
      if (name.equals(Input.CLOCK)) {
        continue;
      }
      if (name.equalsIgnoreCase(line.stream())) {
        return i;
      }
      names.add(name);
    }
    throw new CaseFailure(
        line.line(),
        "%s is not an INPUT stream; the program has %s"
            .formatted(line.stream(), names.isEmpty() ? "none" : String.join(", ", names)));
  }
}
