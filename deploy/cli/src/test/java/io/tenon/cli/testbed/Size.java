package io.tenon.cli.testbed;

/**
 * How large a testbed is. A launcher and a job's master take 2 GB each, of a tenth of the memory.
 */
enum Size {
  ONE_NODE(false, 96),
  /** Room for two application masters. */
  SMALL(true, 16),
  /** Room for seven. */
  LARGE(true, 48);

  /** Whether it has two masters and three workers, and not one of each. */
  final boolean several;

  final int gigabytesOfAWorker;

  Size(boolean several, int gigabytesOfAWorker) {
    this.several = several;
    this.gigabytesOfAWorker = gigabytesOfAWorker;
  }
}
