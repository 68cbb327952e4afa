package dev.millrace.planner.bind;

import dev.millrace.model.diagnostic.Diagnostic;
import dev.millrace.model.diagnostic.RefusedException;
import dev.millrace.model.diagnostic.Span;
import dev.millrace.model.diagnostic.Spelling;
import dev.millrace.model.text.MalformedTextException;
import dev.millrace.parser.ast.Name;
import dev.millrace.parser.ast.Term;
import dev.millrace.planner.function.TypingException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The diagnostics of one compilation. Analysis goes on after an error, to report all at once. */
public final class Problems {
  private static final int MOST_ERRORS = 100;
  private static final int MOST_LISTED = 12;

  private final Set<Diagnostic> found = new LinkedHashSet<>();
  private int errors;

  public void add(Diagnostic diagnostic) {
    if (found.add(diagnostic)
        && diagnostic.severity() == Diagnostic.Severity.ERROR
        && ++errors == MOST_ERRORS) {
      throw refusal();
    }
  }

  public void warn(String code, Span span, String problem, String help) {
    add(Diagnostic.warning(code, span, problem, help));
  }

  public void report(String code, Span span, String problem, @Nullable String help) {
    add(Diagnostic.error(code, span, problem, help));
  }

  /** Reports an error, and gives the exception that abandons what has it. */
  public Rejected reject(String code, Span span, String problem, @Nullable String help) {
    report(code, span, problem, help);
    return new Rejected();
  }

  /** Rejects a second declaration of a name. */
  public Rejected duplicate(String what, Name name) {
    reportDuplicate(what, name);
    return new Rejected();
  }

  public void reportDuplicate(String what, Name name) {
    report(
        "duplicate-name",
        name.span(),
        "there is already " + what + " named " + name,
        "remove one of them, or rename it; names ignore case");
  }

  /** Runs one piece of analysis, and says whether it came to its end. */
  public boolean attempt(Runnable analysis) {
    try {
      analysis.run();
      return true;
    } catch (Rejected rejected) {
      return false;
    }
  }

  /** Runs all the pieces, and is rejected afterwards if any of them was. */
  public void all(Runnable... pieces) {
    forEach(List.of(pieces), Runnable::run);
  }

  /** Analyses all the parts, and is rejected afterwards if any of them was. */
  public <A> void forEach(List<A> parts, Consumer<A> analysis) {
    each(
        parts,
        part -> {
          analysis.accept(part);
          return part;
        });
  }

  /** As {@link #forEach}, with the results. */
  public <A, B> List<B> each(List<A> parts, Function<A, B> analysis) {
    List<B> results = new ArrayList<>(parts.size());
    boolean complete = true;
    for (A part : parts) {
      try {
        results.add(analysis.apply(part));
      } catch (Rejected rejected) {
        complete = false;
      }
    }
    if (!complete) {
      throw new Rejected();
    }
    return results;
  }

  /** Types something, and blames the operand at fault, or else the whole. */
  public <T> T typed(Span whole, List<Term> operands, Supplier<T> typing) {
    try {
      return typing.get();
    } catch (TypingException wrong) {
      int at = wrong.argument();
      throw reject(
          wrong.code(),
          at >= 0 && at < operands.size() ? operands.get(at).span() : whole,
          wrong.problem(),
          wrong.help());
    }
  }

  /** Reads a value from text that stands at the span. */
  public <T> T parsed(Span span, Supplier<T> parsing) {
    try {
      return parsing.get();
    } catch (MalformedTextException malformed) {
      throw reject("bad-value", span, malformed.problem(), malformed.help());
    }
  }

  /** Throws {@link RefusedException} if there has been an error. */
  public void refuseIfWrong() {
    if (errors > 0) {
      throw refusal();
    }
  }

  public RefusedException refusal() {
    return new RefusedException(diagnostics());
  }

  /** In the order of the text. */
  public List<Diagnostic> diagnostics() {
    Comparator<Span> byPlace =
        Comparator.comparing(Span::file)
            .thenComparingInt(Span::line)
            .thenComparingInt(Span::column);
    return found.stream().sorted(Comparator.comparing(Diagnostic::span, byPlace)).toList();
  }

  /** A help that offers the nearest candidate, or else the fallback. */
  public static String suggest(String written, Collection<String> candidates, String fallback) {
    return Spelling.nearest(written, candidates)
        .map(nearest -> "did you mean " + nearest + "?")
        .orElse(fallback);
  }

  /** The first few names, with commas. */
  public static String list(Collection<String> names) {
    return names.stream()
        .limit(MOST_LISTED)
        .collect(Collectors.joining(", ", "", names.size() > MOST_LISTED ? ", ..." : ""));
  }
}
