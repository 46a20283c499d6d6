package io.tenon.jobs.join;

import java.util.Locale;

/** Which rows a join gives. */
enum JoinType {
  INNER,
  LEFT,
  RIGHT,
  FULL,
  LEFT_SEMI,
  LEFT_ANTI;

  /** Whether each match gives a row with both sides' columns. */
  boolean pairs() {
    return this != LEFT_SEMI && this != LEFT_ANTI;
  }

  /** Whether a row of this side comes out when it has no match. */
  boolean keepsUnmatched(Side side) {
    return this == FULL || (side == Side.LEFT ? this == LEFT || this == LEFT_ANTI : this == RIGHT);
  }

  /** Whether mappers that each see all of this side, and part of the other, can give the result. */
  boolean allowsCopying(Side side) {
    return !keepsUnmatched(side) && (side == Side.RIGHT || pairs());
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
