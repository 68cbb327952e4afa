package dev.millrace.api;

import dev.millrace.model.diagnostic.Diagnostic;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a deploy did.
 *
 * @param outcome {@code created}, {@code updated}, {@code unchanged}, or for a dry run {@code
 *     planned}
 * @param explanation the plan, as {@code millrace explain} prints it
 * @param status null after a dry run
 */
public record Deployed(
    String name,
    String outcome,
    String explanation,
    List<Change> changes,
    List<Diagnostic> warnings,
    List<String> notes,
    @Nullable ProjectInfo status) {
  /**
   * What changing a project does to one of its statements, windows or inputs.
   *
   * @param kind {@code kept}, {@code new}, {@code removed}, or {@code lost} if state is discarded
   * @param detail why, or empty
   */
  public record Change(String kind, String subject, String detail) {}
}
