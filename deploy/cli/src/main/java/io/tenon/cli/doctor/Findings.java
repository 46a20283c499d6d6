package io.tenon.cli.doctor;

import io.tenon.cli.console.HadoopLog;
import io.tenon.jobs.error.RunFailedException;
import io.tenon.jobs.job.Failures;
import java.io.IOException;
import java.io.PrintStream;
import org.apache.hadoop.yarn.exceptions.YarnException;

/** Prints what each check finds, and counts the faults. */
final class Findings {
  /** Returns what it found to be in order, or throws what is not. */
  interface Check {
    String run() throws IOException, YarnException;
  }

  private final PrintStream out;
  private int faults;

  Findings(PrintStream out) {
    this.out = out;
  }

  /** Returns whether the check passed, so that those which depend on it can be left out. */
  boolean require(String subject, String remedy, Check check) {
    boolean passed = run("FAIL", subject, remedy, check);
    faults += passed ? 0 : 1;
    return passed;
  }

  /** A check of something that only some pipelines need, or that Tenon can do without. */
  boolean advise(String subject, String remedy, Check check) {
    return run("warn", subject, remedy, check);
  }

  int faults() {
    return faults;
  }

  /** Ends a check with {@code fault} unless {@code holds}. */
  static void expect(boolean holds, String fault) {
    if (!holds) {
      throw new RunFailedException(fault);
    }
  }

  private boolean run(String mark, String subject, String remedy, Check check) {
    try {
      line("ok", subject, check.run());
      return true;
    } catch (IOException | YarnException | RuntimeException fault) {
      HadoopLog.record(fault);
      line(mark, subject, String.valueOf(Failures.explain(fault).getMessage()));
      line("", "", "Fix: " + remedy);
      return false;
    }
  }

  private void line(String mark, String subject, String text) {
    out.printf("%-5s %-13s %s%n", mark, subject, text);
  }
}
