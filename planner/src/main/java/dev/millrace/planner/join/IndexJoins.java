package dev.millrace.planner.join;

import dev.millrace.model.plan.Joins;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.plan.Program;
import dev.millrace.model.query.Link;
import dev.millrace.model.query.Probes;
import dev.millrace.model.query.Search;
import java.util.ArrayList;
import java.util.List;

/** Fills the probes of every join from the equalities of its ON and WHERE clauses. */
public final class IndexJoins {
  private IndexJoins() {}

  public static Program apply(Program program) {
    return new Program(
        program.project(),
        program.inputs(),
        program.channels(),
        program.operators().stream()
            .map(operator -> operator instanceof Operator.Join join ? index(join) : operator)
            .toList(),
        program.functions(),
        program.closeOrder(),
        program.timerOrder(),
        program.errorTopic(),
        program.adapters(),
        program.routines());
  }

  private static Operator index(Operator.Join join) {
    return new Operator.Join(
        join.id(),
        join.sources(),
        join.links(),
        Probes.of(
            Joins.conditions(join),
            searches(join),
            source -> join.sources().get(source).calledWith()),
        join.cells(),
        join.lookups(),
        join.where(),
        join.groupBy(),
        join.grouping(),
        join.results());
  }

  private static List<Search> searches(Operator.Join join) {
    List<Search> searches = new ArrayList<>();
    for (int source = 0; source < join.sources().size(); source++) {
      if (join.sources().get(source).window() == null) {
        return Search.results(join.links(), source);
      }
      searches.addAll(Search.results(join.links(), source));
    }
    if (Joins.isFollowedWhole(join)) {
      for (int source = 0; source < join.sources().size(); source++) {
        searches.addAll(forPadding(join.links(), source));
      }
    }
    return searches;
  }

  /** The searches for the padded rows that come and go with a row of the source. */
  private static List<Search> forPadding(List<Link> links, int source) {
    List<Search> searches = new ArrayList<>();
    List<Integer> padded = new ArrayList<>();
    if (source > 0 && links.get(source - 1).kind().padsRight()) {
      searches.addAll(Search.partners(links, source));
      searches.add(Search.extending(source - 1, source));
      padded.add(source);
    }
    for (int later = source + 1; later <= links.size(); later++) {
      if (Search.canLead(links, later)) {
        searches.addAll(Search.containing(links, source, later));
        for (int earlier : padded) {
          searches.add(Search.extending(earlier, later));
        }
        padded.add(later);
      }
    }
    padded.forEach(level -> searches.add(Search.completing(links, level)));
    return searches;
  }
}
