package io.tenon.jobs.job;

import io.tenon.jobs.engine.Engine;
import io.tenon.jobs.error.WrongCallException;
import io.tenon.jobs.table.CheckResult;
import io.tenon.jobs.table.Published;
import io.tenon.jobs.table.Table;
import java.util.List;
import java.util.Optional;
import org.apache.avro.Schema;

/** Applies a call's {@code --check} options to its result. */
final class StagedChecks {
  private StagedChecks() {}

  /** Refuses checks that cannot apply to a result of {@code schema}. */
  static void validate(JobCall call, Schema schema) {
    if (!call.job().output().checks.isEmpty()) {
      throw new WrongCallException("--check is not available yet");
    }
  }

  static List<CheckResult> run(
      JobCall call,
      Environment environment,
      Engine engine,
      Table staged,
      Outcome outcome,
      Optional<Published> previous) {
    return List.of();
  }
}
