package dev.millrace.api;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A program to deploy.
 *
 * @param main the name of its first file, a key of {@code files}
 * @param files the text of that file and of all that it imports, by their names
 */
public record DeployRequest(
    String main, Map<String, String> files, Map<String, String> parameters, Options options) {

  /** A program of one file, with no parameters and the default options. */
  public static DeployRequest of(String text) {
    return new DeployRequest("main.ccl", Map.of("main.ccl", text), Map.of(), Options.DEFAULT);
  }

  /**
   * How to deploy it.
   *
   * @param partitions null for the node's default
   * @param from {@code earliest}, {@code latest} or a time in ISO 8601
   * @param dryRun check and plan, but create nothing
   * @param append replay even into an output topic that has rows
   * @param allowStateLoss change a project even if that discards state
   */
  public record Options(
      @Nullable Integer partitions,
      String from,
      boolean dryRun,
      boolean append,
      boolean allowStateLoss) {
    public static final Options DEFAULT = new Options(null, "earliest", false, false);

    /** Options that let no state be discarded. */
    public Options(@Nullable Integer partitions, String from, boolean dryRun, boolean append) {
      this(partitions, from, dryRun, append, false);
    }
  }
}
