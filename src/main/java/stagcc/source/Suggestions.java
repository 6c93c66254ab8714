package stagcc.source;

/** Finds what a misspelt word was meant to be. */
public final class Suggestions {
  private Suggestions() {}

  /**
   * The words {@code ; did you mean 'x'?} for the nearest candidate, or nothing if none is near.
   */
  public static String didYouMean(String word, Iterable<String> candidates) {
    String best = null;
    int least = (word.length() + 1) / 3;
    for (String candidate : candidates) {
      if (Math.abs(candidate.length() - word.length()) <= least && !candidate.equals(word)) {
        int distance = word.equalsIgnoreCase(candidate) ? 0 : distance(word, candidate);
        if (word.length() > 2
            && (distance < least
                || (distance == least && (best == null || candidate.compareTo(best) < 0)))) {
          best = candidate;
          least = distance;
        }
      }
    }
    return best == null ? "" : "; did you mean '" + best + "'?";
  }

  /**
   * The number of insertions, deletions, replacements and swaps of neighbours between two words.
   */
  private static int distance(String a, String b) {
    int[][] cost = new int[a.length() + 1][b.length() + 1];
    for (int i = 0; i <= a.length(); i++) {
      for (int j = 0; j <= b.length(); j++) {
        if (i == 0 || j == 0) {
          cost[i][j] = i + j;
          continue;
        }
        int replace = cost[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        cost[i][j] = Math.min(replace, Math.min(cost[i - 1][j], cost[i][j - 1]) + 1);
        if (i > 1
            && j > 1
            && a.charAt(i - 1) == b.charAt(j - 2)
            && a.charAt(i - 2) == b.charAt(j - 1)) {
          cost[i][j] = Math.min(cost[i][j], cost[i - 2][j - 2] + 1);
        }
      }
    }
    return cost[a.length()][b.length()];
  }
}
