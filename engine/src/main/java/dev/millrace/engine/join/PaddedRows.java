package dev.millrace.engine.join;

import dev.millrace.engine.relation.Finder;
import dev.millrace.engine.relation.Finders;
import dev.millrace.engine.relation.JoinedRow;
import dev.millrace.model.Row;
import dev.millrace.model.query.Link;
import dev.millrace.model.query.Search;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;

/**
 * Finds the joined rows that do not contain a row of one source, and yet come or go with it: the
 * padded ones.
 *
 * <p>It compares the join with the row to the join without it, from left to right. At the source's
 * own link, a partner that has no other is padded only without the row. At each later RIGHT or FULL
 * link, a row whose partners all exist in one of the two joins is padded only in the other.
 */
final class PaddedRows {
  /** Hears of a joined row, which is in place, that only one of the two joins has. */
  interface Listener {
    void differs(boolean withRow);
  }

  /** Such a row, as far as the source {@code level}. */
  private record Seed(int level, JoinedRow.Copy start, boolean withRow) {}

  private final List<Link> links;
  private final int source;
  private final Finders finders;
  private final JoinedRow joined;
  private final LongConsumer hide;
  private final boolean padsOwnPartners;
  private final int[] laterLeaders;

  /** {@code hide} makes the source's indexes pass over the row with an id. */
  PaddedRows(List<Link> links, int source, Finders finders, JoinedRow joined, LongConsumer hide) {
    this.links = links;
    this.source = source;
    this.finders = finders;
    this.joined = joined;
    this.hide = hide;
    padsOwnPartners = source > 0 && links.get(source - 1).kind().padsRight();
    laterLeaders =
        IntStream.rangeClosed(source + 1, links.size())
            .filter(later -> Search.canLead(links, later))
            .toArray();
  }

  /** The row must be in the source's indexes. */
  void forEach(long id, Row row, Listener listener) {
    if (!padsOwnPartners && laterLeaders.length == 0) {
      return;
    }
    List<Seed> seeds = new ArrayList<>();
    if (padsOwnPartners) {
      addLonePartners(id, row, seeds);
    }
    for (int later : laterLeaders) {
      addLoneLeaders(id, row, later, seeds);
    }
    for (Seed seed : seeds) {
      joined.restore(seed.start());
      finders
          .of(Search.completing(links, seed.level()))
          .visit(() -> listener.differs(seed.withRow()));
    }
  }

  private void addLonePartners(long id, Row row, List<Seed> seeds) {
    Finder others = finders.of(Search.extending(source - 1, source));
    hide.accept(id);
    joined.bind(source, row, id);
    for (Finder partners : finders.of(Search.partners(links, source))) {
      partners.visit(
          () -> {
            others.forEach(() -> false);
            if (joined.isPadded(source)) {
              seeds.add(new Seed(source, joined.copy(), false));
            }
            joined.bind(source, row, id);
          });
    }
    hide.accept(JoinedRow.PADDING);
  }

  private void addLoneLeaders(long id, Row row, int later, List<Seed> seeds) {
    Map<Long, Seed> candidates = new LinkedHashMap<>();
    joined.bind(source, row, id);
    for (Finder containing : finders.of(Search.containing(links, source, later))) {
      containing.visit(() -> nominate(later, false, candidates));
    }
    for (Seed seed : seeds) {
      joined.restore(seed.start());
      finders
          .of(Search.extending(seed.level(), later))
          .visit(() -> nominate(later, !seed.withRow(), candidates));
    }
    BooleanSupplier hasPartner = finders.hasPartner(later);
    for (Seed candidate : candidates.values()) {
      hide.accept(candidate.withRow() ? JoinedRow.PADDING : id);
      joined.restore(candidate.start());
      if (!hasPartner.getAsBoolean()) {
        seeds.add(new Seed(later, joined.copy(), candidate.withRow()));
      }
    }
    hide.accept(JoinedRow.PADDING);
  }

  /** The later source's row has a partner in one join, so it may be padded in the other. */
  private void nominate(int later, boolean withRow, Map<Long, Seed> candidates) {
    if (!joined.isPadded(later)) {
      candidates.computeIfAbsent(joined.id(later), id -> new Seed(later, joined.copy(), withRow));
    }
  }
}
