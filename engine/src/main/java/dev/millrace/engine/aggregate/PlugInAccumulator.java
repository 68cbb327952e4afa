package dev.millrace.engine.aggregate;

import dev.millrace.model.Row;
import dev.millrace.model.expression.AggregateCall;
import dev.millrace.model.expression.Expressions;
import dev.millrace.model.function.AggregatePlugIn;
import dev.millrace.model.function.PlugInValues;
import dev.millrace.model.plugin.PlugIns;
import dev.millrace.state.Codecs;
import dev.millrace.state.bytes.ByteReader;
import dev.millrace.state.bytes.ByteWriter;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * An aggregate that is written in Java. Where rows can leave, their arguments are kept, and the
 * plug-in's accumulator is made again from them whenever it cannot follow: if it cannot remove a
 * row, or has thrown. So a row that it fails on spoils the result only while it is in the group.
 */
final class PlugInAccumulator implements Accumulator {
  private final AggregatePlugIn plugIn;
  private final PlugInValues values;
  private final List<Argument> arguments;
  private final @Nullable History history;
  private final int count;
  private final Layout.Part<State> states;
  private final Row given;
  private final ByteWriter record = new ByteWriter();

  /** The plug-in's accumulator for all the group's rows, or why there is none. */
  private static final class State {
    AggregatePlugIn.@Nullable Accumulator current;
    String failure = "";
    int savedBytes;
  }

  PlugInAccumulator(Layout layout, Removal removal, AggregateCall call, List<Argument> columns) {
    plugIn =
        PlugIns.installed()
            .require(
                AggregatePlugIn.class,
                Objects.requireNonNull(call.plugIn()),
                Expressions.types(call.arguments()),
                call.type());
    values = new PlugInValues(plugIn);
    arguments = columns.subList(0, call.arguments().size());
    history = removal == Removal.NEVER ? null : History.of(layout, removal, Place::age);
    count = layout.word();
    given = new Row(arguments.size());
    states =
        layout.part(
            Codecs.of(this::write, this::read, state -> 128 + 4L * state.savedBytes), State::new);
  }

  @Override
  public void add(Accumulators group, Row inputs, Place place) {
    State state = states.open(group);
    if (group.words[count]++ == 0) {
      start(state);
    }
    take(inputs);
    use(state, current -> current.add(values.arguments(given)));
    if (history == null) {
      return;
    }
    record.clear();
    arguments.forEach(argument -> argument.writeValue(inputs, record));
    history.add(group, place, record);
    if (!(state.current instanceof AggregatePlugIn.Reversible) && !history.isNewest(group, place)) {
      state.current = null;
    }
  }

  @Override
  public void remove(Accumulators group, Row inputs, Place place) {
    Objects.requireNonNull(history, "rows were said never to leave").remove(group, place);
    State state = states.open(group);
    if (--group.words[count] > 0 && state.current instanceof AggregatePlugIn.Reversible current) {
      take(inputs);
      attempt(state, () -> current.remove(values.arguments(given)));
    } else {
      state.current = null;
    }
  }

  @Override
  public Reading reading(AggregateCall call, Failures failures) {
    return (group, results, column) -> {
      if (group.words[count] == 0) {
        return;
      }
      State state = states.open(group);
      if (state.current == null && history != null) {
        start(state);
        history.forEach(group, found -> replay(state, found));
      }
      AggregatePlugIn.Accumulator current = state.current;
      String failure =
          current == null
              ? state.failure
              : values.guard(() -> values.setResult(current.result(), results, column));
      if (failure != null) {
        failures.trigger().expressionFailed(failure);
      }
    };
  }

  private void take(Row inputs) {
    for (int i = 0; i < arguments.size(); i++) {
      given.copy(i, inputs, arguments.get(i).column());
    }
  }

  private void replay(State state, ByteReader found) {
    for (int i = 0; i < arguments.size(); i++) {
      arguments.get(i).readValue(found, given, i);
    }
    use(state, current -> current.add(values.arguments(given)));
  }

  private void start(State state) {
    attempt(state, () -> state.current = Objects.requireNonNull(plugIn.create(), "no accumulator"));
  }

  private void use(State state, Consumer<AggregatePlugIn.Accumulator> action) {
    AggregatePlugIn.Accumulator current = state.current;
    if (current != null) {
      attempt(state, () -> action.accept(current));
    }
  }

  private void attempt(State state, Runnable code) {
    String failure = values.guard(code);
    if (failure != null) {
      state.current = null;
      state.failure = failure;
    }
  }

  private void write(State state, ByteWriter out) {
    use(
        state,
        current -> {
          byte[] saved = current.save();
          state.savedBytes = saved.length;
          out.writeByte(1);
          out.writeBytes(saved);
        });
    if (state.current == null) {
      out.writeByte(0);
      out.writeString(state.failure);
    }
  }

  private State read(ByteReader in) {
    State state = new State();
    if (in.readByte() == 0) {
      state.failure = in.readString();
    } else {
      byte[] saved = in.readBytes();
      state.savedBytes = saved.length;
      attempt(
          state,
          () -> state.current = Objects.requireNonNull(plugIn.restore(saved), "no accumulator"));
    }
    return state;
  }
}
