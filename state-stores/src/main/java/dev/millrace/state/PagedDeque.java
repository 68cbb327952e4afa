package dev.millrace.state;

import dev.millrace.state.bytes.ByteReader;
import dev.millrace.state.bytes.ByteWriter;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A deque of byte records that is a part of some stored value: its holder writes it, counts its
 * heap, is edited whenever it changes, and empties it before being removed. The newest records are
 * in that value. Older ones are in pages, each written once and deleted whole, so no operation
 * depends on the length.
 *
 * <p>A reader that it gives starts at a record, does not know where that ends, and is good until
 * the next {@link #addLast}.
 */
public final class PagedDeque {
  private static final int PAGE_RECORDS = 128;

  /** More than a page, so that adding and removing at the end does not make and unmake one. */
  private static final int INLINE_RECORDS = PAGE_RECORDS + 32;

  private final Pages<Chunk> pages;
  private Chunk tail;

  /** Held only while there are pages. */
  private long id;

  /** The records in pages, counted from the start of page 0. The end is always a page's end. */
  private long pagedStart;

  private long pagedEnd;
  private @Nullable Entry<Chunk> head;

  PagedDeque(Pages<Chunk> pages) {
    this.pages = pages;
    this.tail = new Chunk();
  }

  PagedDeque(Pages<Chunk> pages, ByteReader in) {
    this.pages = pages;
    id = in.readCount();
    if (id != 0) {
      pagedStart = in.readCount();
      pagedEnd = in.readCount();
    }
    tail = Chunk.read(in);
  }

  public void write(ByteWriter out) {
    out.writeCount(id);
    if (id != 0) {
      out.writeCount(pagedStart);
      out.writeCount(pagedEnd);
    }
    tail.write(out);
  }

  public long heapBytes() {
    return 48 + tail.heapBytes();
  }

  public long size() {
    return pagedEnd - pagedStart + tail.size();
  }

  public boolean isEmpty() {
    return size() == 0;
  }

  public void addLast(ByteWriter record) {
    if (tail.size() == INLINE_RECORDS) {
      moveTailToPage();
    }
    tail.add(record.array(), 0, record.size());
  }

  public ByteReader first() {
    return get(0);
  }

  public ByteReader last() {
    return get(size() - 1);
  }

  /** Counts from the oldest record. */
  public ByteReader get(long index) {
    long position = pagedStart + Objects.checkIndex(index, size());
    if (position >= pagedEnd) {
      return tail.get((int) (position - pagedEnd));
    }
    return pages.read(page(position / PAGE_RECORDS)).get((int) (position % PAGE_RECORDS));
  }

  public void removeFirst() {
    Objects.checkIndex(0, size());
    if (id == 0) {
      tail.removeFirst(1);
    } else if ((pagedStart + 1) % PAGE_RECORDS != 0) {
      pagedStart++;
    } else {
      removeFirstPage();
    }
  }

  public void removeLast() {
    Objects.checkIndex(0, size());
    if (tail.size() == 0) {
      moveLastPageToTail();
    }
    tail.removeLast();
  }

  public void clear() {
    while (id != 0) {
      removeFirstPage();
    }
    tail.removeFirst(tail.size());
  }

  private Entry<Chunk> page(long number) {
    boolean isHead = number == pagedStart / PAGE_RECORDS;
    Entry<Chunk> page = head;
    if (!isHead || page == null || page.value == null) {
      pages.trim();
      page = pages.load(id, number);
      if (isHead) {
        head = page;
      }
    }
    return page;
  }

  private void moveTailToPage() {
    pages.trim();
    if (id == 0) {
      id = pages.takeId();
    }
    pages.add(id, pagedEnd / PAGE_RECORDS, tail.copy(0, PAGE_RECORDS));
    tail.removeFirst(PAGE_RECORDS);
    pagedEnd += PAGE_RECORDS;
  }

  private void moveLastPageToTail() {
    long start = pagedEnd - PAGE_RECORDS;
    Entry<Chunk> page = page(start / PAGE_RECORDS);
    tail = pages.read(page).copy((int) Math.max(0, pagedStart - start), PAGE_RECORDS);
    pagedEnd = start;
    removePage(page);
  }

  private void removeFirstPage() {
    long number = pagedStart / PAGE_RECORDS;
    Entry<Chunk> page = page(number);
    pagedStart = (number + 1) * PAGE_RECORDS;
    removePage(page);
  }

  private void removePage(Entry<Chunk> page) {
    pages.remove(page);
    head = null;
    if (pagedStart >= pagedEnd) {
      pages.releaseId();
      id = 0;
      pagedStart = 0;
      pagedEnd = 0;
    }
  }
}
