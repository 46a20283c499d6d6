package io.tenon.jobs;

import io.tenon.jobs.error.RunFailedException;
import io.tenon.jobs.error.TenonException;
import io.tenon.jobs.hive.DeclareTables;
import io.tenon.jobs.job.ActionFailedException;
import io.tenon.jobs.job.Environment;
import io.tenon.jobs.job.Failures;
import io.tenon.jobs.job.HBaseSite;
import io.tenon.jobs.job.JobRunner;
import io.tenon.jobs.step.Lookback;
import io.tenon.jobs.step.StepCall;
import io.tenon.jobs.step.StepRun;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSError;
import org.jspecify.annotations.Nullable;

/**
 * The main class for Oozie, Hue and {@code hadoop jar}. Its arguments are the words of the {@code
 * tenon} command: a job's name, and then its flags.
 */
public final class JobMain {
  private JobMain() {}

  /**
   * Under Oozie a failure is thrown, since an exit would lose its message. Anywhere else it is
   * printed, and ends the JVM with the status that the {@code tenon} command would have.
   */
  public static void main(@Nullable String[] arguments) {
    // Oozie passes null for an empty argument.
    List<String> words =
        Arrays.stream(arguments).map(word -> Objects.requireNonNullElse(word, "")).toList();
    try {
      run(words);
    } catch (IOException | RuntimeException | VirtualMachineError | LinkageError | FSError e) {
      TenonException failure = Failures.explain(e);
      System.err.println("tenon: " + failure.getMessage());
      if (Launcher.isOozie()) {
        throw forOozie(words, failure);
      }
      System.exit(failure.exitCode());
    }
  }

  private static void run(List<String> words) throws IOException {
    Configuration configuration = Launcher.configuration();
    if (Launcher.isOozie()) {
      prepareLauncher(words, configuration);
    }
    Environment environment =
        new Environment(configuration, HBaseSite.CONFIGURED, System.err::println);
    if (words.indexOf(DeclareTables.NAME) == 0) {
      DeclareTables.run(words.subList(1, words.size()), configuration, System.err::println);
    } else if (words.indexOf(Lookback.NAME) == 0) {
      Lookback.run(words.subList(1, words.size()), environment);
    } else if (StepCall.isConfigured(configuration)) {
      new StepRun(environment).runAsAction(StepCall.of(words, configuration));
    } else {
      new JobRunner(System.out).run(Jobs.parse(words), environment);
    }
  }

  private static void prepareLauncher(List<String> words, Configuration configuration)
      throws IOException {
    Launcher.avoidSharedTemporaryFolder();
    RunFailedException death = new RunFailedException(Launcher.describeDeath());
    TenonException report =
        words.indexOf(Lookback.NAME) != 0 && StepCall.isConfigured(configuration)
            ? StepRun.failure(StepCall.of(words, configuration), death)
            : forOozie(words, death);
    LastWords.leave(configuration, String.valueOf(report.getMessage()));
  }

  private static TenonException forOozie(List<String> words, TenonException failure) {
    if (failure instanceof ActionFailedException) {
      return failure;
    }
    int out = words.indexOf("--out") + 1;
    String what = words.isEmpty() ? "Tenon" : "tenon " + words.get(0);
    String workflow = System.getProperty("oozie.job.id");
    return new ActionFailedException(
        out > 0 && out < words.size() ? what + " --out " + words.get(out) : what,
        failure,
        workflow == null
            ? ""
            : "oozie job -rerun " + workflow + " -Doozie.wf.rerun.failnodes=true");
  }
}
