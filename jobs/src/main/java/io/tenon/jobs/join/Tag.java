package io.tenon.jobs.join;

/** The byte after a shuffled row's key. Its order brings a group's right rows before its left. */
final class Tag {
  static final int RIGHT = 0;

  /** One of the copies of a right row whose key is hot on the left, and so has a match. */
  static final int RIGHT_COPY = 1;

  static final int LEFT = 2;

  /** One of the copies of a left row whose key is hot on the right, and so has a match. */
  static final int LEFT_COPY = 3;

  private Tag() {}
}
