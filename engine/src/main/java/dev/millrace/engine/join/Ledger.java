package dev.millrace.engine.join;

import dev.millrace.engine.relation.JoinedRow;
import dev.millrace.model.Type;
import dev.millrace.state.Codecs;
import dev.millrace.state.PagedMap;
import dev.millrace.state.StateOwner;
import dev.millrace.state.Table;
import dev.millrace.state.bytes.ByteReader;
import dev.millrace.state.bytes.ByteWriter;
import dev.millrace.state.bytes.Bytes;
import dev.millrace.state.bytes.RowCodec;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The contributions of the joined rows of a whole join, as they were when those rows entered. */
final class Ledger {
  private final StateOwner state;
  private final RowCodec inputs;
  private final Table<byte[]> contributions;

  /** For each row of each source, the identities of the joined rows that contain it. */
  private final Table<PagedMap> memberships;

  private final ByteWriter member = new ByteWriter();

  Ledger(StateOwner state, List<Type> inputTypes) {
    this.state = state;
    inputs = new RowCodec(inputTypes);
    contributions = state.table("c", Codecs.BYTES);
    memberships = state.table("m", state.mapCodec());
  }

  /** Says whether the joined row is new. */
  boolean add(Contribution contribution) {
    byte[] identity = contribution.identity();
    if (contributions.get(identity) != null) {
      return false;
    }
    ByteWriter value = new ByteWriter();
    value.writeBytes(contribution.group());
    inputs.write(contribution.inputs(), value);
    contributions.put(identity, value.toBytes());
    forEachMember(identity, identities -> identities.put(identity, Bytes.EMPTY));
    return true;
  }

  /** Removes and gives the contribution of a joined row, if it made one. */
  @Nullable Contribution take(byte[] identity) {
    byte[] value = contributions.remove(identity);
    if (value == null) {
      return null;
    }
    forEachMember(identity, identities -> identities.remove(identity));
    ByteReader in = new ByteReader(value);
    return new Contribution(identity, in.readBytes(), inputs.read(in));
  }

  void takeAllWith(int source, long id, Consumer<Contribution> taken) {
    PagedMap identities = memberships.get(member(source, id));
    while (identities != null && !identities.isEmpty()) {
      taken.accept(Objects.requireNonNull(take(identities.first().key())));
    }
  }

  private void forEachMember(byte[] identity, Consumer<PagedMap> change) {
    ByteReader ids = new ByteReader(identity);
    for (int source = 0; ids.hasMore(); source++) {
      long id = ids.readLong();
      if (id != JoinedRow.PADDING) {
        PagedMap identities = memberships.edit(member(source, id));
        if (identities == null) {
          identities = state.newMap();
          memberships.put(member, identities);
        }
        change.accept(identities);
      }
    }
  }

  private ByteWriter member(int source, long id) {
    member.clear();
    member.writeCount(source);
    member.writeCount(id);
    return member;
  }
}
