package dev.millrace.state;

import dev.millrace.state.bytes.ByteReader;
import dev.millrace.state.bytes.ByteWriter;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Makes the collections of one operator, under a key prefix that comes from its id. Each has a name
 * of its own, which is a part of every stored key, so short is good.
 */
public final class StateOwner {
  /** The first byte of every key; the task has zero. */
  private static final int OWNED = 1;

  private static final int ID_BYTES = 8;

  /** What ends a name in a key. */
  private static final int TABLE = 0;

  private static final int PART = 1;

  private final Cache cache;
  private final StoredValues values;
  private final byte[] prefix;
  private final Set<String> names = new HashSet<>();
  private final Pages<Chunk> chunks;
  private final Pages<Node> nodes;

  StateOwner(Cache cache, StoredValues values, byte[] prefix) {
    this.cache = cache;
    this.values = values;
    this.prefix = prefix;
    Single<Pages.Ids> ids = single("$i", Pages.Ids.CODEC, Pages.Ids::new);
    chunks = new Pages<>(cache, table("$c", Chunk.CODEC, true), ids);
    nodes = new Pages<>(cache, table("$n", Node.CODEC, true), ids);
  }

  /** An owner within this one, for a component that names its collections by itself. */
  public StateOwner part(String name) {
    return new StateOwner(cache, values, extend(prefix, claim(name), PART));
  }

  public <V> Table<V> table(String name, Codec<V> codec) {
    return table(name, codec, false);
  }

  /** A value that is {@code initial} until it is set or edited. */
  public <V> Single<V> single(String name, Codec<V> codec, Supplier<V> initial) {
    return new Single<>(cache, table(name, codec), initial);
  }

  /** A deque that stands alone. It takes no place in the store while it is empty. */
  public Single<PagedDeque> deque(String name) {
    return single(name, dequeCodec(), this::newDeque);
  }

  /** A map that stands alone. It takes no place in the store while it is empty. */
  public Single<PagedMap> map(String name) {
    return single(name, mapCodec(), this::newMap);
  }

  /** Reads all that the log has stored, to index it. */
  public KeyedLog keyedLog(String name) {
    return new KeyedLog(cache, deque(name));
  }

  public Deadlines deadlines(String name) {
    return new Deadlines(map(name));
  }

  /** An empty deque, to be a part of a value of this owner. */
  public PagedDeque newDeque() {
    return new PagedDeque(chunks);
  }

  public PagedDeque readDeque(ByteReader in) {
    return new PagedDeque(chunks, in);
  }

  /** An empty map, to be a part of a value of this owner. */
  public PagedMap newMap() {
    return new PagedMap(nodes);
  }

  public PagedMap readMap(ByteReader in) {
    return new PagedMap(nodes, in);
  }

  /** For a table of deques. */
  public Codec<PagedDeque> dequeCodec() {
    return Codecs.of(
        PagedDeque::write, this::readDeque, PagedDeque::heapBytes, PagedDeque::isEmpty);
  }

  /** For a table of maps. */
  public Codec<PagedMap> mapCodec() {
    return Codecs.of(PagedMap::write, this::readMap, PagedMap::heapBytes, PagedMap::isEmpty);
  }

  private <V> Table<V> table(String name, Codec<V> codec, boolean holdsPages) {
    return new Table<>(cache, values, tablePrefix(prefix, claim(name)), codec, holdsPages);
  }

  private String claim(String name) {
    if (!names.add(name)) {
      throw new IllegalArgumentException("two collections of one owner are named " + name);
    }
    return name;
  }

  static byte[] prefixOf(String id) {
    try {
      ByteWriter out = new ByteWriter();
      out.writeByte(OWNED);
      out.writeRaw(
          MessageDigest.getInstance("SHA-256").digest(id.getBytes(StandardCharsets.UTF_8)),
          0,
          ID_BYTES);
      return out.toBytes();
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("every Java platform has SHA-256", e);
    }
  }

  static byte[] tablePrefix(byte[] ownerPrefix, String name) {
    return extend(ownerPrefix, name, TABLE);
  }

  private static byte[] extend(byte[] prefix, String name, int end) {
    ByteWriter out = new ByteWriter();
    out.writeRaw(prefix);
    out.writeRaw(name.getBytes(StandardCharsets.UTF_8));
    out.writeByte(end);
    return out.toBytes();
  }
}
