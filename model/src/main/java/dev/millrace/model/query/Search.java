package dev.millrace.model.query;

import java.util.ArrayList;
import java.util.List;

/**
 * A question that a join asks: which joined rows of the sources up to {@code last} agree with what
 * is given?
 *
 * <p>Every joined row has a first source that is not padded: source 0, or one whose RIGHT or FULL
 * join found no partner. One search covers one such case. Within it no later source can pad those
 * before it, so RIGHT acts as INNER and FULL as LEFT, and the steps can be taken in almost any
 * order.
 *
 * @param start the source whose row is given
 * @param resumes whether the sources before {@code start} are given too, padded or not
 * @param first the first source that is not padded; 0 in a search that resumes
 * @param filtered whether WHERE applies
 */
public record Search(int start, boolean resumes, int first, int last, boolean filtered) {
  /** The searches for the results of the whole join that contain a row of a source, in order. */
  public static List<Search> results(List<Link> links, int source) {
    return cases(links, source, source, links.size(), true);
  }

  /** The searches for the joined rows up to {@code last} that contain a row, before WHERE. */
  public static List<Search> containing(List<Link> links, int source, int last) {
    return cases(links, source, source, last, false);
  }

  /** The searches for the joined rows on the left of a source that its ON pairs with its row. */
  public static List<Search> partners(List<Link> links, int source) {
    return cases(links, source, source - 1, source, false);
  }

  /** The search for the results whose first row is a given one. */
  public static Search beginning(List<Link> links, int source) {
    return new Search(source, false, source, links.size(), true);
  }

  /** The search that completes a joined row of the sources up to {@code source}. */
  public static Search completing(List<Link> links, int source) {
    return new Search(source, true, 0, links.size(), true);
  }

  /** The search that carries such a row on as far as {@code last}, before WHERE. */
  public static Search extending(int source, int last) {
    return new Search(source, true, 0, last, false);
  }

  /** Whether a joined row can have this source as its first that is not padded. */
  public static boolean canLead(List<Link> links, int source) {
    return source == 0 || links.get(source - 1).kind().padsLeft();
  }

  private static List<Search> cases(
      List<Link> links, int start, int latestFirst, int last, boolean filtered) {
    List<Search> searches = new ArrayList<>();
    for (int first = 0; first <= latestFirst; first++) {
      if (canLead(links, first)) {
        searches.add(new Search(start, false, first, last, filtered));
      }
    }
    return searches;
  }
}
