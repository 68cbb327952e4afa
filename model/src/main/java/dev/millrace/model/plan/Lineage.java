package dev.millrace.model.plan;

import dev.millrace.model.Schema;
import dev.millrace.model.Type;
import dev.millrace.model.expression.Expression;
import java.util.List;
import java.util.Optional;

/**
 * Where a plan keeps its state, so that the next plan of the project can leave it there, and what
 * it takes over from the plan before.
 *
 * @param revision 1 for a project's first plan, and one more for each redeploy
 */
public record Lineage(
    int revision, List<Seat> seats, List<Home> homes, List<Seed> seeds, List<Move> moves) {
  /** Of a first plan that says nothing of its state. */
  public static final Lineage NONE = new Lineage(1, List.of(), List.of(), List.of(), List.of());

  public Lineage {
    seats = List.copyOf(seats);
    homes = List.copyOf(homes);
    seeds = List.copyOf(seeds);
    moves = List.copyOf(moves);
  }

  /**
   * A stage, as the planner knows it.
   *
   * @param since the revision that added it
   * @param depth more than that of any stage that sends to it
   * @param key the names of the values that pick a row's task
   * @param forms their types, for a stage behind an exchange
   * @param formerSchemas of its input, oldest first, since waiting rows outlive a redeploy
   */
  public record Seat(
      String stage,
      int since,
      int depth,
      List<String> key,
      List<Type> forms,
      List<FormerSchema> formerSchemas) {}

  /** The schema that an input had up to and including a revision. */
  public record FormerSchema(int until, Schema schema) {}

  /**
   * The stage of an operator with state, and how that state is spread over the stage's tasks.
   *
   * @param keys for each port, the values that pick a row's task; none if all tasks get the row
   * @param follows whether it takes its rows in whichever task they are. Its keys then only say
   *     what is known of them
   */
  public record Home(String operator, String stage, List<List<Expression>> keys, boolean follows) {}

  /**
   * A port of a new operator that starts from what an operator of the plan before held.
   *
   * @param cell which of that operator's cells, or {@link #ROWS} for the rows of its named window
   */
  public record Seed(String operator, int port, String from, int cell) {
    public static final int ROWS = -1;
  }

  /**
   * The operators of an input's only task go to a new stage of one task with all their state,
   * because the input has gained partitions.
   */
  public record Move(String from, String to) {}

  /** Whether the plan needs anything that the plan before holds at its cut. */
  public boolean takesOver() {
    return !seeds.isEmpty() || !moves.isEmpty();
  }

  public Optional<Seat> seat(String stage) {
    return seats.stream().filter(seat -> seat.stage().equals(stage)).findFirst();
  }

  public Optional<Home> home(String operator) {
    return homes.stream().filter(home -> home.operator().equals(operator)).findFirst();
  }

  /** The revision that added a stage. */
  public int since(String stage) {
    return seat(stage).map(Seat::since).orElse(1);
  }
}
