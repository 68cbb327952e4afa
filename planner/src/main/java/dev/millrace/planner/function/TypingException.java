package dev.millrace.planner.function;

import org.jspecify.annotations.Nullable;

/** A call that makes no sense. Whoever knows the text turns it into a diagnostic. */
public final class TypingException extends RuntimeException {
  /** The {@link #argument()} of a problem with the call as a whole. */
  public static final int WHOLE = -1;

  private static final long serialVersionUID = 1L;

  private final String code;
  private final int argument;
  private final String problem;
  private final @Nullable String help;

  TypingException(String code, int argument, String problem, @Nullable String help) {
    super(problem, null, false, false);
    this.code = code;
    this.argument = argument;
    this.problem = problem;
    this.help = help;
  }

  static TypingException mismatch(int argument, String problem, @Nullable String help) {
    return new TypingException("type-mismatch", argument, problem, help);
  }

  public String code() {
    return code;
  }

  /** The index of the argument or operand at fault, or {@link #WHOLE}. */
  public int argument() {
    return argument;
  }

  public String problem() {
    return problem;
  }

  public @Nullable String help() {
    return help;
  }
}
