package dev.millrace.engine.result;

import dev.millrace.engine.operator.OperatorContext;
import dev.millrace.engine.operator.Phase;
import dev.millrace.engine.operator.Timer;
import dev.millrace.model.Row;
import dev.millrace.model.query.OutputClause;
import dev.millrace.model.window.Schedule;
import dev.millrace.state.Codec;
import dev.millrace.state.Codecs;
import dev.millrace.state.PagedMap;
import dev.millrace.state.Single;
import dev.millrace.state.StateOwner;
import dev.millrace.state.Table;
import dev.millrace.state.bytes.Bytes;
import java.util.Objects;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** {@code [ALL] EVERY interval} and {@code [ALL] AT times}: the groups' latest results, by key. */
final class TickRule implements OutputRule {
  /**
   * A group's latest result.
   *
   * @param fresh no tick has published it yet
   * @param repeats it stays after a tick
   */
  private record Latest(Result result, boolean fresh, boolean repeats) {}

  /**
   * The next tick.
   *
   * @param fresh some result is waiting for it; otherwise it would only repeat
   * @param resume the least group that it has yet to publish
   */
  @SuppressWarnings("ArrayRecordComponent")
  private record Tick(long time, boolean fresh, byte[] resume) {
    static final Tick NONE = new Tick(Timer.NEVER, false, Bytes.EMPTY);

    static final Codec<Tick> CODEC =
        Codecs.of(
            (tick, out) -> {
              out.writeSigned(tick.time);
              out.writeByte(tick.fresh ? 1 : 0);
              out.writeBytes(tick.resume);
            },
            in -> new Tick(in.readSigned(), in.readByte() != 0, in.readBytes()),
            tick -> 48L + tick.resume.length,
            tick -> tick.time == Timer.NEVER);
  }

  private final Schedule schedule;
  private final boolean all;
  private final Ticker ticker;
  private final BiConsumer<Result, byte[]> ticked;
  private final Table<Latest> latest;

  /** The keys of {@link #latest}, in order. A group's later results do not touch it. */
  private final Single<PagedMap> groups;

  private final Single<Tick> next;
  private final Timer timer;

  TickRule(
      OutputClause.Ticks rule,
      OperatorContext context,
      StateOwner state,
      Codec<Result> results,
      BiConsumer<Result, byte[]> ticked) {
    schedule = rule.schedule();
    all = rule.all();
    ticker = new Ticker(schedule, context);
    this.ticked = ticked;
    latest = state.table("latest", latestCodec(results));
    groups = state.map("groups");
    next = state.single("tick", Tick.CODEC, () -> Tick.NONE);
    timer = context.timer(Phase.TIMER, 0, this::fire);
    arm(next.get());
  }

  @Override
  public @Nullable Row pass(Result result, byte[] order) {
    if (latest.get(result.group()) == null) {
      groups.edit().put(result.group(), Bytes.EMPTY);
    }
    latest.put(result.group(), new Latest(result, true, all));
    if (!next.get().fresh()) {
      await(new Tick(schedule.after(result.row().time()), true, Bytes.EMPTY));
    }
    return null;
  }

  @Override
  public void endGroup(byte[] group) {
    Latest last = latest.get(group);
    if (last != null && last.fresh()) {
      latest.put(group, new Latest(last.result(), true, false));
    } else if (last != null) {
      forget(group);
      if (groups.get().isEmpty()) {
        await(Tick.NONE);
      }
    }
  }

  private void fire(long time) {
    Tick tick = next.get();
    byte[] resume = tick.resume();
    long kept = tick.fresh() || resume.length > 0 ? time : ticker.firstToFire(time);
    if (kept > time) {
      await(new Tick(kept, false, Bytes.EMPTY));
      return;
    }
    for (int i = 0; i < PIECE; i++) {
      PagedMap.Item item = groups.get().ceiling(resume);
      if (item == null) {
        await(
            groups.get().isEmpty()
                ? Tick.NONE
                : new Tick(schedule.after(time), false, Bytes.EMPTY));
        return;
      }
      resume = Bytes.successor(item.key());
      publish(item.key(), time);
    }
    await(new Tick(time, tick.fresh(), resume));
  }

  private void publish(byte[] group, long time) {
    Latest last = Objects.requireNonNull(latest.get(group));
    if (!last.repeats()) {
      forget(group);
    } else if (last.fresh()) {
      latest.put(group, new Latest(last.result(), false, true));
    }
    ticked.accept(last.result().at(time), group);
  }

  private void forget(byte[] group) {
    latest.remove(group);
    groups.edit().remove(group);
  }

  private void await(Tick tick) {
    next.set(tick);
    arm(tick);
  }

  private void arm(Tick tick) {
    timer.set(tick.time());
    timer.setRepeating(!tick.fresh());
  }

  private static Codec<Latest> latestCodec(Codec<Result> results) {
    return Codecs.of(
        (last, out) -> {
          results.write(last.result(), out);
          out.writeByte(last.fresh() ? 1 : 0);
          out.writeByte(last.repeats() ? 1 : 0);
        },
        in -> new Latest(results.read(in), in.readByte() != 0, in.readByte() != 0),
        last -> 24 + results.heapBytes(last.result()));
  }
}
