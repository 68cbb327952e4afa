package dev.millrace.planner.explain;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.millrace.model.Schema;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.plan.Adapter;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.plan.Plan;
import dev.millrace.model.plan.Route;
import dev.millrace.model.plan.Stage;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** What {@code explain} shows: stages, keys, exchanges, indexes, state, and what may go badly. */
public final class Explanation {
  private final Report report;

  private Explanation(Report report) {
    this.report = report;
  }

  public static Explanation of(Plan plan) {
    return new Explanation(new Survey(plan).report());
  }

  public String text() {
    return ReportText.of(report);
  }

  public String json() {
    return new ObjectMapper().valueToTree(report).toPrettyString() + "\n";
  }

  /** A Graphviz digraph of the stages. */
  public String dot() {
    return ReportGraph.of(report);
  }

  /** Unbounded state, joins that scan, and stages that are confined to one task. */
  public List<String> warnings() {
    return report.warnings();
  }

  private static final class Survey {
    private final Plan plan;
    private final Map<String, Schema> schemas = new HashMap<>();
    private final Map<String, Operator> operators = new HashMap<>();
    private final Set<String> warnings = new LinkedHashSet<>();

    Survey(Plan plan) {
      this.plan = plan;
      plan.program().channels().forEach(channel -> schemas.put(channel.name(), channel.schema()));
      plan.program().inputs().forEach(input -> schemas.put(input.name(), input.schema()));
      plan.program().operators().forEach(operator -> operators.put(operator.id(), operator));
    }

    Report report() {
      List<Report.StagePart> stages = plan.stages().stream().map(this::stage).toList();
      List<Report.AdapterPart> adapters =
          plan.program().adapters().stream().map(Survey::adapter).toList();
      return new Report(
          plan.program().project(), plan.partitions(), stages, adapters, List.copyOf(warnings));
    }

    private static Report.AdapterPart adapter(Adapter adapter) {
      String direction = adapter.direction().name().toLowerCase(Locale.ROOT);
      return new Report.AdapterPart(adapter.name(), adapter.type(), direction, adapter.stream());
    }

    /** Whether all that is sent to a stage is one row for each pane and task of a partial slice. */
    private boolean getsOnlyTotals(Stage stage) {
      return plan.stages().stream()
          .flatMap(sender -> sender.routes().stream())
          .filter(route -> route.to().equals(stage.id()))
          .map(route -> plan.program().channel(route.channel()).readers().get(0).operator())
          .allMatch(
              reader ->
                  operators.get(reader) instanceof Operator.Slice slice
                      && slice.role() == Operator.Slice.Role.MERGING
                      && Objects.requireNonNull(slice.grouping()).keys().isEmpty());
    }

    private Report.StagePart stage(Stage stage) {
      Stage.Feed feed = stage.feed();
      List<Operator> members =
          stage.operators().stream().map(id -> Objects.requireNonNull(operators.get(id))).toList();
      // VALUES has no rows to keep up with.
      boolean works = members.stream().anyMatch(member -> !(member instanceof Operator.Values));
      if (feed == null
          && stage.tasks() == 1
          && plan.partitions() > 1
          && works
          && !getsOnlyTotals(stage)) {
        warnings.add("stage " + stage.id() + " is confined to " + stage.split());
      }
      return new Report.StagePart(
          stage.id(),
          stage.tasks(),
          stage.split(),
          feed == null ? null : feed.input(),
          feed == null ? List.of() : names(feed.columns(), schema(feed.input())),
          members.stream().map(this::operator).toList(),
          stage.routes().stream().map(this::exchange).toList());
    }

    private Report.OperatorPart operator(Operator operator) {
      OperatorSurvey survey = new OperatorSurvey(this::schema);
      Report.OperatorPart part = survey.describe(operator);
      survey
          .warnings()
          .forEach(warning -> warnings.add(plan.program().streamOf(operator) + " " + warning));
      return part;
    }

    private Report.Exchange exchange(Route route) {
      Schema schema = schema(route.channel());
      String unlessBroadcast = route.key().isEmpty() ? "single" : "hash";
      Expression filter = route.filter();
      return new Report.Exchange(
          route.channel(),
          route.to(),
          route.broadcast() ? "broadcast" : unlessBroadcast,
          route.key().stream().map(part -> ExpressionText.of(part, schema)).toList(),
          names(route.columns(), schema),
          filter == null ? null : ExpressionText.of(filter, schema));
    }

    private Schema schema(String channel) {
      return Objects.requireNonNull(schemas.get(channel), channel);
    }

    private static List<String> names(List<Integer> columns, Schema schema) {
      return columns.stream().map(column -> schema.column(column).name()).toList();
    }
  }
}
