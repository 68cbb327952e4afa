package dev.millrace.engine.window;

import dev.millrace.engine.operator.OperatorContext;
import dev.millrace.model.plan.Operator;
import dev.millrace.state.Codec;
import dev.millrace.state.Codecs;
import dev.millrace.state.Single;
import dev.millrace.state.StateOwner;
import dev.millrace.state.bytes.ByteReader;
import dev.millrace.state.bytes.ByteWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Which sources of a task share a stored window. It is settled when they first run and then stored,
 * because a redeploy adds and removes readers, and those that stay must find their rows.
 */
final class Sharing {
  /**
   * The twins that share a window.
   *
   * @param owner the id under which it is stored
   * @param ages whether its rows are stored with their ages
   * @param width how many columns they are stored with, whichever the stream gains later
   */
  record Group(String owner, boolean ages, int width, List<Twins.Twin> twins) {}

  /** A source's part in a group; a window of its own if the owner is empty. */
  private record Share(String owner, boolean ages, int width) {
    static final Share NONE = new Share("", false, 0);
  }

  private static final Codec<Map<String, Share>> SHARES =
      Codecs.of(Sharing::write, Sharing::read, shares -> 64 + 200L * shares.size());

  private final Map<String, Group> groups = new HashMap<>();

  private Sharing(StateOwner state, OperatorContext context) {
    Single<Map<String, Share>> stored = state.single("s", SHARES, Map::of);
    List<Twins.Twin> sources = Twins.candidates(context);
    Map<String, Share> shares = new TreeMap<>();
    List<Twins.Twin> added = new ArrayList<>();
    for (Twins.Twin source : sources) {
      Share share = stored.get().get(source.name());
      if (share == null) {
        added.add(source);
      } else {
        shares.put(source.name(), share);
      }
    }
    for (List<Twins.Twin> twins : Twins.among(added, context.plan())) {
      boolean ages = twins.stream().anyMatch(twin -> !(twin.operator() instanceof Operator.Query));
      int width = context.schema(twins.get(0).source().channel()).size();
      String owner = "window " + context.plan().revision() + " " + twins.get(0).name();
      twins.forEach(
          twin ->
              shares.put(
                  twin.name(), twins.size() > 1 ? new Share(owner, ages, width) : Share.NONE));
    }
    if (!shares.equals(stored.get())) {
      stored.set(shares);
    }
    Map<Share, Group> byShare = new HashMap<>();
    for (Twins.Twin source : sources) {
      Share share = shares.getOrDefault(source.name(), Share.NONE);
      if (!share.equals(Share.NONE)) {
        Group group =
            byShare.computeIfAbsent(
                share, key -> new Group(key.owner(), key.ages(), key.width(), new ArrayList<>()));
        group.twins().add(source);
        groups.put(source.name(), group);
      }
    }
  }

  /** The group of a source, or null if it has a window of its own. */
  static @Nullable Group of(Operator operator, int index, OperatorContext context) {
    Twins.Twin source = new Twins.Twin(operator, index);
    if (!Twins.canShare(source)) {
      return null;
    }
    return context
        .shared("$sharing", Sharing.class, state -> new Sharing(state, context))
        .groups
        .get(source.name());
  }

  private static void write(Map<String, Share> shares, ByteWriter out) {
    out.writeCount(shares.size());
    shares.forEach(
        (source, share) -> {
          out.writeString(source);
          out.writeString(share.owner());
          out.writeByte(share.ages() ? 1 : 0);
          out.writeCount(share.width());
        });
  }

  private static Map<String, Share> read(ByteReader in) {
    Map<String, Share> shares = new TreeMap<>();
    for (int left = in.readSize(); left > 0; left--) {
      shares.put(in.readString(), new Share(in.readString(), in.readByte() != 0, in.readSize()));
    }
    return shares;
  }
}
