package dev.millrace.api.query;

import dev.millrace.model.diagnostic.RefusedException;
import dev.millrace.model.diagnostic.Spelling;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Writes one query as statements, after those of the streams that it turns out to read. */
final class Script {
  private final Catalog catalog;

  /** Whether the catalog must have every stream. */
  private final boolean whole;

  private final Map<String, Source> inputs = new LinkedHashMap<>();
  private final Map<String, Watermark> watermarks = new HashMap<>();
  private final Map<String, String> views = new LinkedHashMap<>();
  private final Set<String> underWay = new HashSet<>();

  /** The watermark that a later step of the query at hand assigns. */
  private @Nullable Watermark assigned;

  Script(Catalog catalog, boolean whole) {
    this.catalog = catalog;
    this.whole = whole;
  }

  String write(Pipeline pipeline) {
    Select select = pipeline.step.render(this, false);
    List<String> statements = new ArrayList<>(catalog.statements);
    inputs.forEach(
        (key, source) -> {
          Watermark watermark = watermarks.get(key);
          statements.add((watermark == null ? source : source.watermark(watermark)).toCcl());
        });
    statements.addAll(views.values());
    List<String> sinks = new ArrayList<>();
    String head = "INSERT INTO " + Pipeline.RESULT;
    boolean hasTopic = false;
    for (Sink sink : pipeline.sinks) {
      String topic = sink.topic();
      if (topic != null && !hasTopic) {
        hasTopic = true;
        head =
            "CREATE OUTPUT STREAM %s PROPERTIES TOPIC = %s AS"
                .formatted(Pipeline.RESULT, Ccl.string(topic));
      } else {
        sinks.add(sink.statements("Sink" + (sinks.size() + 1)));
      }
    }
    statements.add(head + "\n" + select + ";");
    statements.addAll(sinks);
    return String.join("\n\n", statements) + "\n";
  }

  /** Renders a part of the query whose input streams get this watermark. */
  Select under(Watermark watermark, Supplier<Select> part) {
    Watermark outer = assigned;
    assigned = outer == null ? watermark : outer;
    Select select = part.get();
    assigned = outer;
    return select;
  }

  void reads(String name) {
    Source source = catalog.sources.get(name);
    Query query = catalog.queries.get(name);
    if (source != null) {
      reads(source);
    } else if (query != null) {
      readsView(name, query);
    } else if (whole && catalog.statements.isEmpty()) {
      throw unknown(name);
    } else if (assigned != null && whole) {
      throw Ccl.refusal(
          "bad-watermark",
          "assignWatermark(...)",
          "'" + name + "' is not declared as a Source, so a query cannot set its time",
          "declare it as a Source, or give it a TIMESTAMP COLUMN in its CCL");
    } else if (assigned != null) {
      reads(Source.named(name));
    }
  }

  void reads(Source source) {
    String key = key(source.name());
    Source earlier = inputs.putIfAbsent(key, source);
    if (earlier != null && !earlier.toCcl().equalsIgnoreCase(source.toCcl())) {
      throw Ccl.refusal(
          "duplicate",
          "from(" + source.name() + ")",
          "two different sources are named '" + source.name() + "'",
          "read the same Source in both places, or rename one");
    }
    if (assigned != null) {
      Watermark other = watermarks.put(key, assigned);
      if (other != null && !other.properties().equals(assigned.properties())) {
        throw Ccl.refusal(
            "bad-watermark",
            "assignWatermark(...)",
            "'" + source.name() + "' is given two different watermarks",
            "a stream has one time in a program; assign it once");
      }
    }
  }

  /** Notes that the step at hand gives a column its value. */
  void computes(String column) {
    if (assigned != null && column.equalsIgnoreCase(assigned.column())) {
      throw Ccl.refusal(
          "bad-watermark",
          "assignWatermark(eventTime(\"" + column + "\", ...))",
          "the event time '" + column + "' is computed, but must be a column of the input stream",
          "assign the watermark first, from the stream's own column; format(...) says how to read it");
    }
  }

  /** It is rendered at every use, since each may assign a watermark. */
  private void readsView(String name, Query query) {
    if (!underWay.add(key(name))) {
      throw Ccl.refusal(
          "loop",
          "from(\"" + name + "\")",
          "the registered query '" + name + "' reads itself",
          "register it under a name that it does not read");
    }
    Select select = query.step.render(this, false);
    underWay.remove(key(name));
    views.putIfAbsent(
        key(name), "CREATE LOCAL STREAM %s AS\n%s;".formatted(Ccl.name(name), select));
  }

  private RefusedException unknown(String name) {
    List<String> known = new ArrayList<>(catalog.sources.keySet());
    known.addAll(catalog.queries.keySet());
    return Ccl.refusal(
        "unknown-stream",
        "from(\"" + name + "\")",
        "the catalog has no stream '" + name + "'",
        Spelling.nearest(name, known)
            .map(nearest -> "did you mean " + nearest + "?")
            .orElse("add it with declare(Source) or registerInCatalog(query, name)"));
  }

  private static String key(String name) {
    return name.toLowerCase(Locale.ROOT);
  }
}
