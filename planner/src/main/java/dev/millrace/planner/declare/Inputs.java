package dev.millrace.planner.declare;

import dev.millrace.model.Micros;
import dev.millrace.model.Schema;
import dev.millrace.model.Type;
import dev.millrace.model.plan.Input;
import dev.millrace.model.plan.RecordFormat;
import dev.millrace.model.text.TimestampFormat;
import dev.millrace.parser.ast.Statement;
import dev.millrace.planner.bind.Problems;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes the inputs of a project from its input streams, with the defaults of where it runs. */
public final class Inputs {
  private static final long EVENT_MAXIMUM_DELAY = 2 * Micros.PER_SECOND;
  private static final long ARRIVAL_MAXIMUM_DELAY = 50 * Micros.PER_MILLI;
  private static final long MAXIMUM_AHEAD = 60 * Micros.PER_SECOND;
  private static final List<Setting> ABOUT_TIMESTAMPS =
      List.of(
          Setting.TIMESTAMP_COLUMN,
          Setting.OUT_OF_ORDER_DELAY,
          Setting.LATE_ROWS,
          Setting.MAXIMUM_AHEAD);

  private record Declaration(Relation stream, Settings settings, boolean reference) {
    boolean inEventTime() {
      return settings.has(Setting.TIMESTAMP_COLUMN);
    }

    boolean clockRuns() {
      return settings
          .choice(Setting.QUIET_CLOCK, "HOLD", "RUN")
          .map("RUN"::equals)
          .orElse(!inEventTime());
    }
  }

  private final Target target;
  private final Topics topics;
  private final Origins origins;
  private final Problems problems;

  private Inputs(Target target, Topics topics, Origins origins, Problems problems) {
    this.origins = origins;
    this.target = target;
    this.topics = topics;
    this.problems = problems;
  }

  /** In the order of their declarations; the hidden one that keeps the time is last. */
  public static List<Input> of(Catalog catalog, Topics topics, Target target) {
    List<Declaration> declarations = new ArrayList<>();
    for (Relation relation : catalog.relations()) {
      if (relation.kind() == Relation.Kind.INPUT) {
        Settings settings = new Settings(relation, catalog.globals());
        declarations.add(new Declaration(relation, settings, settings.isTrue(Setting.REFERENCE)));
      }
    }
    return new Inputs(target, topics, catalog.origins(), catalog.globals().problems())
        .inputs(declarations);
  }

  private List<Input> inputs(List<Declaration> declarations) {
    List<Declaration> timed =
        declarations.stream().filter(declaration -> !declaration.reference()).toList();
    timed.forEach(declaration -> checkSameClock(timed.get(0), declaration));
    boolean clockRuns = (timed.isEmpty() || timed.get(0).clockRuns()) && target == Target.CLUSTER;
    List<Input> inputs = new ArrayList<>();
    declarations.forEach(
        declaration -> problems.attempt(() -> inputs.add(input(declaration, clockRuns))));
    if (timed.isEmpty()) {
      boolean inCase = target == Target.CASE;
      Input.Timing timing =
          new Input.Timing(
              inCase ? Input.Stamp.GIVEN : Input.Stamp.RECORD,
              -1,
              null,
              0,
              inCase ? 0 : ARRIVAL_MAXIMUM_DELAY,
              clockRuns,
              !inCase,
              inCase ? Long.MAX_VALUE : MAXIMUM_AHEAD);
      inputs.add(
          new Input(
              Input.CLOCK,
              Input.CLOCK,
              Schema.of(),
              topics.byDefault(Input.CLOCK),
              false,
              List.of(),
              timing));
    }
    return inputs;
  }

  private Input input(Declaration declaration, boolean clockRuns) {
    Relation stream = declaration.stream();
    Settings settings = declaration.settings();
    boolean stops =
        settings.choice(Setting.ON_ERROR, "REJECT", "STOP").filter("STOP"::equals).isPresent();
    String name = stream.name().text();
    Input.Timing timing =
        declaration.reference() ? untimed(settings, clockRuns) : timing(declaration, clockRuns);
    RecordFormat format = settings.format();
    return new Input(
        name,
        declaration.reference() ? "$" + name + "-backlog" : name,
        stream.schema(),
        topics.input(stream, settings),
        topics.isDeclared(settings),
        settings.columns(Setting.PARTITIONED_BY).orElse(List.of()),
        timing,
        format,
        origins.of(stream, format),
        stops);
  }

  private Input.Timing untimed(Settings settings, boolean clockRuns) {
    ABOUT_TIMESTAMPS.stream()
        .filter(settings::has)
        .forEach(
            setting ->
                problems.report(
                    "misplaced-property",
                    settings.nameSpan(setting),
                    "the rows of a REFERENCE stream have no time of their own, so it has no "
                        + setting,
                    "remove one of the two properties"));
    return new Input.Timing(
        Input.Stamp.NONE,
        -1,
        format(settings),
        0,
        maximumDelay(settings, false),
        clockRuns,
        true,
        Long.MAX_VALUE);
  }

  private Input.Timing timing(Declaration declaration, boolean clockRuns) {
    Settings settings = declaration.settings();
    boolean inCase = target == Target.CASE;
    boolean eventTime = declaration.inEventTime();
    if (eventTime
        && !inCase
        && !settings.has(Setting.OUT_OF_ORDER_DELAY)
        && !isInOrder(declaration)) {
      problems.report(
          "missing-delay",
          settings.nameSpan(Setting.TIMESTAMP_COLUMN),
          declaration.stream().name()
              + " has a TIMESTAMP COLUMN, so it needs an OUT OF ORDER DELAY",
          "add OUT OF ORDER DELAY = 0 SECONDS if each partition is in time order, or else how far a row may be behind, as in OUT OF ORDER DELAY = 5 SECONDS");
    }
    return new Input.Timing(
        inCase ? Input.Stamp.GIVEN : eventTime ? Input.Stamp.COLUMN : Input.Stamp.RECORD,
        settings.column(Setting.TIMESTAMP_COLUMN, Type.TIMESTAMP).orElse(-1),
        format(settings),
        settings.delay(Setting.OUT_OF_ORDER_DELAY).orElse(0L),
        maximumDelay(settings, eventTime),
        clockRuns,
        settings
            .choice(Setting.LATE_ROWS, "REJECT", "RESTAMP")
            .map("RESTAMP"::equals)
            .orElse(!eventTime && !inCase),
        settings.delay(Setting.MAXIMUM_AHEAD).orElse(inCase ? Long.MAX_VALUE : MAXIMUM_AHEAD));
  }

  private static boolean isInOrder(Declaration declaration) {
    Statement.CreateStream stream = declaration.stream().streamDeclaration();
    return (stream != null && stream.timeColumn() != null)
        || declaration
            .settings()
            .text(Setting.SYNCHRONIZATION)
            .filter("IN ORDER"::equalsIgnoreCase)
            .isPresent();
  }

  private long maximumDelay(Settings settings, boolean eventTime) {
    long delay =
        settings
            .delay(Setting.MAXIMUM_DELAY)
            .orElse(eventTime ? EVENT_MAXIMUM_DELAY : ARRIVAL_MAXIMUM_DELAY);
    return target == Target.CASE ? 0 : delay;
  }

  private @Nullable String format(Settings settings) {
    String format = settings.text(Setting.TIMESTAMP_FORMAT).orElse(null);
    if (format != null) {
      problems.parsed(
          settings.valueSpan(Setting.TIMESTAMP_FORMAT), () -> TimestampFormat.of(format));
    }
    return format;
  }

  private void checkSameClock(Declaration first, Declaration other) {
    boolean sameQuietClock = other.clockRuns() == first.clockRuns();
    String names = first.stream().name() + " and " + other.stream().name();
    if (target == Target.CASE) {
      return;
    }
    if (other.inEventTime() != first.inEventTime()) {
      problems.report(
          "mixed-time",
          other.stream().name().span(),
          "a project has one clock, but of "
              + names
              + " one is in event time and one in arrival time",
          "give both a TIMESTAMP COLUMN or neither, or make one a REFERENCE stream");
    } else if (!sameQuietClock) {
      problems.report(
          "mixed-time",
          other.settings().nameSpan(Setting.QUIET_CLOCK),
          "a project has one clock, but " + names + " differ in QUIET CLOCK",
          "give both the same: HOLD or RUN");
    }
  }
}
