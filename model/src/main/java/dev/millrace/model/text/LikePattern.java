package dev.millrace.model.text;

import java.util.Arrays;

/**
 * A LIKE pattern, matched by code point without backtracking: one pass over the text, with a bit
 * for each place in the pattern that the text so far can reach. It is for one thread.
 */
public final class LikePattern {
  private static final int ANY_ONE = -1;
  private static final int ANY_RUN = -2;
  private static final int NO_ESCAPE = -1;
  private static final int LONGEST = 10_000;

  /** The literal code points of the pattern, sorted. */
  private final int[] alphabet;

  /** For each of the alphabet, and last for all others, the places that it can step into. */
  private final long[][] entered;

  /** The places at which a {@code %} lets any code point pass. */
  private final long[] waiting;

  private final long[] reached;
  private final int end;
  private final Shape shape;
  private final String literal;

  /** The patterns that String's own searches answer faster. */
  private enum Shape {
    EXACT,
    PREFIX,
    SUFFIX,
    INSIDE,
    GENERAL
  }

  private LikePattern(int[] tokens) {
    alphabet = Arrays.stream(tokens).filter(token -> token >= 0).distinct().sorted().toArray();
    end = (int) Arrays.stream(tokens).filter(token -> token != ANY_RUN).count();
    waiting = new long[end / Long.SIZE + 1];
    reached = new long[waiting.length];
    entered = new long[alphabet.length + 1][waiting.length];
    int place = 0;
    for (int token : tokens) {
      if (token == ANY_RUN) {
        set(waiting, place);
      } else if (token == ANY_ONE) {
        place++;
        for (long[] places : entered) {
          set(places, place);
        }
      } else {
        set(entered[Arrays.binarySearch(alphabet, token)], ++place);
      }
    }
    int[] literals = Arrays.stream(tokens).filter(token -> token >= 0).toArray();
    literal = new String(literals, 0, literals.length);
    shape = shapeOf(tokens, literals.length);
  }

  public static LikePattern parse(String pattern) {
    return parse(pattern, NO_ESCAPE);
  }

  /** The escape makes the character after it stand for itself. */
  public static LikePattern parse(String pattern, String escape) {
    return parse(pattern, parseEscape(escape));
  }

  private static LikePattern parse(String pattern, int escape) {
    if (pattern.length() > LONGEST) {
      throw new MalformedTextException(
          pattern, "a LIKE pattern of at most " + LONGEST + " characters", "shorten it");
    }
    int[] tokens = pattern.codePoints().toArray();
    int count = 0;
    for (int i = 0; i < tokens.length; i++) {
      int token = tokens[i];
      if (token != escape) {
        tokens[count++] = token == '%' ? ANY_RUN : token == '_' ? ANY_ONE : token;
      } else if (++i < tokens.length) {
        tokens[count++] = tokens[i];
      } else {
        throw new MalformedTextException(
            pattern, "a LIKE pattern", "it ends in its escape character: double that");
      }
    }
    return new LikePattern(Arrays.copyOf(tokens, count));
  }

  public static int parseEscape(String escape) {
    if (escape.codePointCount(0, escape.length()) != 1) {
      throw new MalformedTextException(escape, "an escape character", "write one character");
    }
    return escape.codePointAt(0);
  }

  public boolean matches(String text) {
    return switch (shape) {
      case EXACT -> text.equals(literal);
      case PREFIX -> text.startsWith(literal);
      case SUFFIX -> text.endsWith(literal);
      case INSIDE -> text.contains(literal);
      case GENERAL -> scan(text);
    };
  }

  private boolean scan(String text) {
    Arrays.fill(reached, 0);
    reached[0] = 1;
    for (int i = 0; i < text.length(); ) {
      int codePoint = text.codePointAt(i);
      i += Character.charCount(codePoint);
      int letter = Arrays.binarySearch(alphabet, codePoint);
      long[] open = entered[letter < 0 ? alphabet.length : letter];
      long carry = 0;
      long alive = 0;
      for (int word = 0; word < reached.length; word++) {
        long before = reached[word];
        reached[word] = (((before << 1) | carry) & open[word]) | (before & waiting[word]);
        carry = before >>> (Long.SIZE - 1);
        alive |= reached[word];
      }
      if (alive == 0) {
        return false;
      }
    }
    return (reached[end / Long.SIZE] & (1L << end)) != 0;
  }

  private static Shape shapeOf(int[] tokens, int literals) {
    boolean leading = tokens.length > 0 && tokens[0] == ANY_RUN;
    boolean trailing = tokens.length > 1 && tokens[tokens.length - 1] == ANY_RUN;
    if (literals + (leading ? 1 : 0) + (trailing ? 1 : 0) != tokens.length) {
      return Shape.GENERAL;
    }
    if (leading && trailing) {
      // String.contains can take the product of both lengths.
      return literals < Long.SIZE ? Shape.INSIDE : Shape.GENERAL;
    }
    return leading ? Shape.SUFFIX : trailing ? Shape.PREFIX : Shape.EXACT;
  }

  private static void set(long[] places, int place) {
    places[place / Long.SIZE] |= 1L << place;
  }
}
