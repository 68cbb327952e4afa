package dev.millrace.planner.stage;

import dev.millrace.model.Type;
import dev.millrace.model.plan.Input;
import dev.millrace.model.plan.Lineage;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.plan.Plan;
import dev.millrace.model.plan.Port;
import dev.millrace.model.plan.Program;
import dev.millrace.model.plan.Stage;
import dev.millrace.model.query.Cell;
import dev.millrace.model.query.Source;
import dev.millrace.model.window.Window;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the plan that a project runs has to offer the program that replaces it. */
final class Predecessor {
  private final @Nullable Plan plan;
  private final Map<String, Stage> stages = new HashMap<>();
  private final Map<String, Lineage.Home> homes = new HashMap<>();
  private final Map<String, Operator> operators = new HashMap<>();

  /** By channel, the operators that hold the rows of the named windows that stay as they are. */
  private final Map<String, Operator.Publish> keptWindows = new HashMap<>();

  private final Map<Cell, Operator> cellReaders = new HashMap<>();

  /** The operators whose stored rows the columns of their sources no longer fit. */
  private final Set<String> outgrown = new HashSet<>();

  private final List<Lineage.Seat> seats = new ArrayList<>();
  private final List<Lineage.Move> moves = new ArrayList<>();

  /** For a project's first plan. */
  Predecessor() {
    plan = null;
  }

  Predecessor(Plan plan, Program next, Layout layout) {
    this.plan = plan;
    plan.stages().forEach(stage -> stages.put(stage.id(), stage));
    plan.lineage().homes().forEach(home -> homes.put(home.operator(), home));
    for (Operator operator : plan.program().operators()) {
      operators.put(operator.id(), operator);
      if (homes.containsKey(operator.id())) {
        operator.cells().forEach(cell -> cellReaders.putIfAbsent(cell, operator));
      }
    }
    seats.addAll(plan.lineage().seats());
    for (Input input : next.inputs()) {
      Lineage.Seat seat = seatOf(input);
      if (seat != null && stage(seat.stage()).tasks() == 1 && layout.tasksOf(input) > 1) {
        moveOut(seat.stage());
      }
    }
    next.operators().stream()
        .filter(
            operator -> homes.containsKey(operator.id()) && !fits(operator, plan.program(), next))
        .forEach(operator -> outgrown.add(operator.id()));
    Set<List<Object>> windows = new HashSet<>();
    next.operators(Operator.Publish.class).forEach(rows -> windows.add(identity(rows, next)));
    for (Operator.Publish rows : plan.program().operators(Operator.Publish.class)) {
      if (homes.containsKey(rows.id()) && windows.contains(identity(rows, plan.program()))) {
        keptWindows.putIfAbsent(rows.source().channel(), rows);
      }
    }
  }

  int nextRevision() {
    return plan == null ? 1 : plan.revision() + 1;
  }

  List<Lineage.Seat> seats() {
    return seats;
  }

  List<Lineage.Move> moves() {
    return moves;
  }

  /** The stage that has, or is about to be given, the state of an operator. */
  @Nullable String stageOf(String operator) {
    Lineage.Home home = homes.get(operator);
    return home == null ? null : home.stage();
  }

  Stage stage(String id) {
    return Objects.requireNonNull(stages.get(id), id);
  }

  /** Where it has state that it can still use. */
  Lineage.@Nullable Home home(Operator operator) {
    return outgrown.contains(operator.id()) ? null : homes.get(operator.id());
  }

  /** The operator as it was stored, so that a later planner's choices never meet earlier state. */
  Operator asStored(Operator operator) {
    return operators.getOrDefault(operator.id(), operator);
  }

  /** The stage that goes on reading an input, if the input is not new. */
  Lineage.@Nullable Seat seatOf(Input input) {
    int index = indexOf(input);
    return plan == null || index < 0
        ? null
        : plan.lineage().seat(plan.stages().get(index).id()).orElse(null);
  }

  /** Whether the input's topic has ever gained partitions, which broke its PARTITIONED BY. */
  boolean hasMovedKeys(Input input, int tasks) {
    Lineage.Seat seat = seatOf(input);
    if (seat == null) {
      return false;
    }
    return stage(seat.stage()).tasks() != tasks
        || (seat.key().isEmpty() && !former(input).partitionedBy().isEmpty());
  }

  List<Lineage.FormerSchema> formerSchemas(Input input) {
    Lineage.Seat seat = seatOf(input);
    if (seat == null) {
      return List.of();
    }
    List<Lineage.FormerSchema> schemas = new ArrayList<>(seat.formerSchemas());
    if (!former(input).schema().equals(input.schema())) {
      schemas.add(new Lineage.FormerSchema(nextRevision() - 1, former(input).schema()));
    }
    return schemas;
  }

  /** Whether the source is a named window that has rows already. */
  boolean hasRowsFor(Source source) {
    Operator.Publish rows = keptWindows.get(source.channel());
    // A KEEP after the window's name makes another window.
    return rows != null && source.window() != null && policy(source).equals(policy(rows.source()));
  }

  /** What an operator starts from if it has no state of its own. */
  List<Lineage.Seed> seeds(Operator operator) {
    List<Lineage.Seed> seeds = new ArrayList<>();
    List<Port> ports = operator.ports();
    for (int index = 0; index < ports.size(); index++) {
      Port port = ports.get(index);
      if (port.role() == Port.Role.ROWS && hasRowsFor(operator.sources().get(port.source()))) {
        String from = Objects.requireNonNull(keptWindows.get(port.channel())).id();
        seeds.add(new Lineage.Seed(operator.id(), index, from, Lineage.Seed.ROWS));
      } else if (port.role() == Port.Role.CELL) {
        Cell cell = operator.cells().get(port.index());
        Operator from = cellReaders.get(cell);
        if (from != null) {
          seeds.add(new Lineage.Seed(operator.id(), index, from.id(), from.cells().indexOf(cell)));
        }
      }
    }
    return seeds;
  }

  private void moveOut(String inputStage) {
    String id = "single-1-r" + nextRevision() + (moves.isEmpty() ? "" : "-" + moves.size());
    moves.add(new Lineage.Move(inputStage, id));
    seats.add(new Lineage.Seat(id, nextRevision(), 1, List.of(), List.of(), List.of()));
    stages.put(id, new Stage(id, 1, null, List.of(), List.of(), ""));
    homes.replaceAll(
        (operator, home) ->
            home.stage().equals(inputStage)
                ? new Lineage.Home(operator, id, home.keys(), false)
                : home);
  }

  /**
   * Its id vouches for the columns that it names. A shared window and a backlog also store the
   * others, so their streams may only gain columns at the end.
   */
  private static boolean fits(Operator operator, Program before, Program after) {
    for (Source source : operator.sources()) {
      if (source.window() != null || operator instanceof Operator.Backlog) {
        List<Type> stored = before.channel(source.channel()).schema().types();
        List<Type> given = after.channel(source.channel()).schema().types();
        if (given.size() < stored.size() || !given.subList(0, stored.size()).equals(stored)) {
          return false;
        }
      }
    }
    return true;
  }

  private Input former(Input input) {
    return Objects.requireNonNull(plan).program().inputs().get(indexOf(input));
  }

  private int indexOf(Input input) {
    List<Input> inputs = plan == null ? List.of() : plan.program().inputs();
    for (int index = 0; index < inputs.size(); index++) {
      Input former = inputs.get(index);
      if (former.topic().equals(input.topic()) && isTimed(former) == isTimed(input)) {
        return index;
      }
    }
    return -1;
  }

  private static boolean isTimed(Input input) {
    return input.timing().stamp() != Input.Stamp.NONE;
  }

  /** A window stays the same window whichever statements read, feed or edit it. */
  private static List<Object> identity(Operator.Publish rows, Program program) {
    String channel = rows.source().channel();
    return List.of(channel, program.channel(channel).schema().types(), policy(rows.source()));
  }

  private static Window policy(Source source) {
    Window window = Objects.requireNonNull(source.window());
    return new Window(window.lifetime(), window.capacity(), window.per(), List.of());
  }
}
