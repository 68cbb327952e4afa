package dev.millrace.model.text;

/** Text that does not spell what it should. The message is fit to show to a user. */
public final class MalformedTextException extends IllegalArgumentException {
  private static final long serialVersionUID = 1L;
  private static final int QUOTED_LENGTH = 60;

  private final String help;

  /**
   * Says that the text is not what was wanted.
   *
   * @param wanted such as "a TIMESTAMP"
   * @param help what to write instead
   */
  public MalformedTextException(String text, String wanted, String help) {
    super(quote(text) + " is not " + wanted);
    this.help = help;
  }

  public String problem() {
    return String.valueOf(getMessage());
  }

  public String help() {
    return help;
  }

  /** Bad data can raise one for every row, and where it was raised says nothing. */
  @Override
  public synchronized Throwable fillInStackTrace() {
    return this;
  }

  private static String quote(String text) {
    if (text.length() <= QUOTED_LENGTH) {
      return "'" + text + "'";
    }
    boolean splitsPair = Character.isLowSurrogate(text.charAt(QUOTED_LENGTH));
    return "'" + text.substring(0, splitsPair ? QUOTED_LENGTH - 1 : QUOTED_LENGTH) + "...'";
  }
}
