package dev.millrace.model.esl;

/**
 * A subquery in an expression of a routine. It is called like a function, whose arguments are what
 * it reads of the queries around it; they fill its CELL slots. The operand of IN is one more.
 */
public record Subquery(Use use, LocalQuery query, int cells) {
  /** What is made of its rows. */
  public enum Use {
    VALUE,
    EXISTS,
    IN
  }

  /** No function can be declared with such a name, for no name holds a line break. */
  public static String nameOf(int number) {
    return "\n" + number;
  }
}
