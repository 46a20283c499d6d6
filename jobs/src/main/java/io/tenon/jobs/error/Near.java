package io.tenon.jobs.error;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;

/** Suggests the name that a user probably meant. */
public final class Near {
  private static final int MOST_LISTED = 20;

  private Near() {}

  /** "Did you mean 'x'?", or else a sentence that lists the {@code known} names. */
  public static String hint(String typed, Collection<String> known, String plural) {
    return name(typed, known)
        .map(near -> "Did you mean '" + near + "'?")
        .orElseGet(
            () ->
                known.stream()
                    .limit(MOST_LISTED)
                    .collect(
                        Collectors.joining(
                            ", ",
                            "The " + plural + " are: ",
                            known.size() > MOST_LISTED ? ", ..." : "")));
  }

  /** The known name that is a few keystrokes from {@code typed}, if there is one. */
  public static Optional<String> name(String typed, Collection<String> known) {
    int allowed = Math.min(3, Math.max(1, (typed.length() + 1) / 3));
    return known.stream()
        .filter(name -> distance(typed, name) <= allowed)
        .min(Comparator.comparingInt(name -> distance(typed, name)));
  }

  /** Edits from one to the other, in any letter case. Swapping two neighbours is one edit. */
  private static int distance(String typed, String known) {
    String a = typed.toLowerCase(Locale.ROOT);
    String b = known.toLowerCase(Locale.ROOT);
    int[][] edits = new int[a.length() + 1][b.length() + 1];
    for (int i = 0; i <= a.length(); i++) {
      for (int j = 0; j <= b.length(); j++) {
        if (i == 0 || j == 0) {
          edits[i][j] = i + j;
          continue;
        }
        int replace = edits[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        edits[i][j] = Math.min(replace, 1 + Math.min(edits[i - 1][j], edits[i][j - 1]));
        if (i > 1
            && j > 1
            && a.charAt(i - 1) == b.charAt(j - 2)
            && a.charAt(i - 2) == b.charAt(j - 1)) {
          edits[i][j] = Math.min(edits[i][j], edits[i - 2][j - 2] + 1);
        }
      }
    }
    return edits[a.length()][b.length()];
  }
}
