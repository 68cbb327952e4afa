package dev.millrace.engine.snapshot;

import dev.millrace.state.bytes.Bytes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/**
 * The keys from {@code from} to just before {@code to}. Lists of spans ascend and do not overlap.
 *
 * @param point whether they all begin with one whole value, which is {@code from}
 */
@SuppressWarnings("ArrayRecordComponent")
record Span(byte[] from, byte[] to, boolean point) {
  static Span point(byte[] value) {
    return new Span(value, Bytes.afterPrefix(value), true);
  }

  /** The same span of what follows a prefix. */
  Span under(byte[] prefix) {
    return new Span(Bytes.concat(prefix, from), Bytes.concat(prefix, to), point);
  }

  static List<Span> union(List<Span> spans) {
    List<Span> sorted = new ArrayList<>(spans);
    sorted.sort(Comparator.comparing(Span::from, Arrays::compareUnsigned));
    List<Span> merged = new ArrayList<>();
    for (Span span : sorted) {
      int last = merged.size() - 1;
      if (last >= 0 && isBefore(span.from, merged.get(last).to)) {
        Span open = merged.get(last);
        merged.set(last, new Span(open.from, later(open.to, span.to), open.point && span.point));
      } else {
        merged.add(span);
      }
    }
    return merged;
  }

  static List<Span> intersection(List<Span> left, List<Span> right) {
    List<Span> common = new ArrayList<>();
    int l = 0;
    int r = 0;
    while (l < left.size() && r < right.size()) {
      Span a = left.get(l);
      Span b = right.get(r);
      boolean leftEndsFirst = isBefore(a.to, b.to);
      Span both = new Span(later(a.from, b.from), leftEndsFirst ? a.to : b.to, a.point || b.point);
      if (isBefore(both.from, both.to)) {
        common.add(both);
      }
      if (leftEndsFirst) {
        l++;
      } else {
        r++;
      }
    }
    return common;
  }

  private static boolean isBefore(byte[] first, byte[] second) {
    return Arrays.compareUnsigned(first, second) < 0;
  }

  private static byte[] later(byte[] first, byte[] second) {
    return isBefore(first, second) ? second : first;
  }
}
