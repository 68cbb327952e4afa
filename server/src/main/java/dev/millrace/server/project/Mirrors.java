package dev.millrace.server.project;

import dev.millrace.model.Schema;
import dev.millrace.model.plan.Input;
import dev.millrace.model.plan.Mirroring;
import dev.millrace.model.plan.Program;
import dev.millrace.planner.format.PlanFormat;
import dev.millrace.server.catalog.Orders;
import dev.millrace.server.problem.Problem;
import java.util.Map;
import java.util.stream.Collectors;

/** Checks a program's mirrors of other projects' windows against the masters that are deployed. */
final class Mirrors {
  private Mirrors() {}

  static void check(Program program, Map<String, Orders> projects) {
    for (Input input : program.inputs()) {
      if (!Mirroring.isFollower(input)) {
        continue;
      }
      String master = input.name().substring(1);
      Orders owner = projects.get(master.substring(0, master.indexOf('.')));
      if (owner == null) {
        throw new Problem(
            Problem.Kind.WRONG,
            "%s cannot be mirrored, as its project is not deployed; deploy that first"
                .formatted(master));
      }
      Program other = PlanFormat.read(owner.entry().plan()).program();
      Schema offered =
          Mirroring.masters(other).stream()
              .filter(sink -> sink.topic().equals(input.topic()))
              .map(sink -> other.channel(sink.source().channel()).schema())
              .findFirst()
              .orElseThrow(
                  () ->
                      new Problem(
                          Problem.Kind.WRONG,
                          "%s is not a MASTER window; declare it there with CREATE MASTER WINDOW"
                              .formatted(master)));
      if (!spell(offered).equalsIgnoreCase(spell(input.schema()))) {
        throw new Problem(
            Problem.Kind.WRONG,
            "the mirror of %s must have its schema: SCHEMA (%s)".formatted(master, spell(offered)));
      }
    }
  }

  private static String spell(Schema changes) {
    return Mirroring.declared(changes).columns().stream()
        .map(column -> column.name() + " " + column.type())
        .collect(Collectors.joining(", "));
  }
}
