package io.tenon.jobs.join;

/** One of a join's two inputs. */
enum Side {
  LEFT,
  RIGHT;

  Side other() {
    return this == LEFT ? RIGHT : LEFT;
  }

  /** The word for it, which is also its flag. */
  String word() {
    return this == LEFT ? "left" : "right";
  }
}
