package dev.millrace.engine.order;

import java.util.Arrays;

/** A binary heap of contenders whose fronts change in place, which PriorityQueue cannot follow. */
public final class Ranking<T extends Contender> {
  private Contender[] heap = new Contender[4];
  private int size;

  @SuppressWarnings("unchecked") // Only a T is ever added.
  public T first() {
    return (T) heap[0];
  }

  public void add(T contender) {
    if (size == heap.length) {
      heap = Arrays.copyOf(heap, 2 * size);
    }
    put(contender, size++);
    moved(contender);
  }

  /** Restores the order after the front of one contender has changed. */
  public void moved(T contender) {
    int place = contender.place;
    while (place > 0 && precedes(contender, heap[(place - 1) / 2])) {
      put(heap[(place - 1) / 2], place);
      place = (place - 1) / 2;
    }
    for (int child = 2 * place + 1; child < size; child = 2 * place + 1) {
      if (child + 1 < size && precedes(heap[child + 1], heap[child])) {
        child++;
      }
      if (!precedes(heap[child], contender)) {
        break;
      }
      put(heap[child], place);
      place = child;
    }
    put(contender, place);
  }

  private void put(Contender contender, int place) {
    heap[place] = contender;
    contender.place = place;
  }

  private static boolean precedes(Contender one, Contender other) {
    int order = one.front.compareTo(other.front);
    return order < 0 || (order == 0 && one.isReady() && !other.isReady());
  }
}
