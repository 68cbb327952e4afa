package dev.millrace.api.query;

import dev.millrace.model.diagnostic.RefusedException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The streams that queries may read by name, in any case. Each environment has one. */
public final class Catalog {
  final Map<String, Source> sources = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  final Map<String, Query> queries = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  final List<String> statements = new ArrayList<>();

  /** Adds an input stream. */
  public void declare(Source source) {
    checkNew(source.name());
    sources.put(source.name(), source);
  }

  /** Adds statements of CCL, which go in front of every query. */
  public void declare(String ccl) {
    String text = ccl.strip();
    // On a line of its own, in case the text ends in a comment.
    statements.add(text.endsWith(";") ? text : text + "\n;");
  }

  /** Adds the results of a query as a stream. */
  public void register(Query query, String name) {
    checkNew(name);
    queries.put(name, query);
  }

  /**
   * The whole program of a query, with the streams that it reads and no others.
   *
   * @throws RefusedException if it reads a stream that is not here
   */
  public String toCcl(Pipeline pipeline) {
    return new Script(this, true).write(pipeline);
  }

  private void checkNew(String name) {
    if (sources.containsKey(name) || queries.containsKey(name)) {
      throw Ccl.refusal(
          "duplicate",
          Ccl.name(name),
          "the catalog already has a stream '" + name + "'",
          "choose another name");
    }
  }
}
