package io.tenon.compiler.status;

import io.tenon.compiler.model.FileInput;
import io.tenon.compiler.model.Invocation;
import io.tenon.compiler.model.Pipeline;
import io.tenon.compiler.model.Source;
import io.tenon.compiler.model.Step;
import io.tenon.compiler.model.StepInput;
import io.tenon.jobs.job.Difference;
import io.tenon.jobs.job.Input;
import io.tenon.jobs.publish.OutputState;
import io.tenon.jobs.step.StepCall;
import io.tenon.jobs.table.Manifest;
import io.tenon.jobs.table.Published;
import java.io.IOException;
import java.time.LocalDate;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Works out how one step stands on one day, once the steps that it reads are known. */
final class Examination {
  private final Survey survey;
  private final Pipeline pipeline;
  private final Records records;
  private final Step step;
  private final LocalDate day;
  private final Set<LocalDate> awaitedDays = new TreeSet<>();
  private Need need = Need.NONE;
  private String cause = "";
  private @Nullable String purged;
  private @Nullable String awaitedFlag;

  Examination(Survey survey, Records records, Step step, LocalDate day) {
    this.survey = survey;
    pipeline = survey.pipeline();
    this.records = records;
    this.step = step;
    this.day = day;
  }

  StepStatus status() throws IOException {
    OutputState stored = records.of(step, day);
    boolean applied =
        !step.isHistory()
            || records
                .history(step, day)
                .filter(history -> history.identities().containsKey(day))
                .isPresent();
    if (stored.published().isPresent() && applied) {
      compare(stored.published().get());
    } else {
      raise(
          Need.BUILD,
          step.name() + (step.isHistory() ? " lacks the input of " + day : " is not built"));
    }
    if (need.compareTo(Need.REBUILD) >= 0) {
      findAwaited();
    }
    String output = pipeline.output(step, day, records.warehouse());
    return new StepStatus(
        step,
        output,
        stored,
        need,
        cause,
        Optional.ofNullable(purged),
        Optional.ofNullable(awaitedFlag),
        awaitedDays);
  }

  /** Causes upstream come first, since they are the ones that a user can act on. */
  private void compare(Published published) throws IOException {
    StepCall call =
        Invocation.of(pipeline, step).call(pipeline, day, records.warehouse(), Map.of());
    Manifest manifest = published.manifest();
    for (StepInput input : step.stepInputs()) {
      if (isOnOrAfterFirstDay(input)) {
        inherit(input, call.hasLineageOf(manifest));
      }
    }
    for (Difference difference : records.freshness().differences(call.recorded(), published)) {
      String text = step.name() + ": " + difference.text();
      switch (difference.kind()) {
        case JOB, OPTION -> raise(Need.REBUILD, text);
        case FILES -> raise(Need.BUILD, text);
        case OUTSIDE -> raise(Need.REFRESH, difference.text());
        case INPUT_GONE -> purged = difference.text();
        case INPUT -> compareInput(source(difference.flag()), call, manifest);
      }
    }
    if (step.isHistory()) {
      compareAppliedDay();
    }
  }

  /** Takes on what is about to change in a step that this one reads. */
  private void inherit(StepInput input, boolean sameLineage) {
    Step read = pipeline.step(input.step());
    StepStatus above = survey.known(read, day.minusDays(input.daysBefore()));
    if (read.isHistory()) {
      survey.firstBehind(read, day).ifPresent(first -> raise(Need.REBUILD, first.cause()));
    } else if (!survey.isShared(read) && above.willChange()) {
      raise(
          Need.REBUILD,
          input.daysBefore() == 0
              ? above.cause()
              : readsEarlier(input)
                  + ", which is "
                  + (above.need() == Need.BUILD ? "missing" : "stale"));
    } else if (survey.isShared(read) && above.need() != Need.NONE) {
      boolean edited = pipeline.isDated(step) ? !sameLineage : above.need() == Need.REBUILD;
      raise(edited ? Need.REBUILD : Need.REFRESH, above.cause());
    }
    if (above.need() == Need.REFRESH && input.daysBefore() == 0) {
      raise(Need.REFRESH, above.cause());
    }
  }

  private void compareInput(Source source, StepCall call, Manifest manifest) throws IOException {
    if (!(source instanceof StepInput input)) {
      FileInput files = (FileInput) source;
      raise(
          files.isDated() || !pipeline.hasDays() ? Need.REBUILD : Need.REFRESH,
          files.path(day) + " changed");
      return;
    }
    Step read = pipeline.step(input.step());
    if (read.isHistory()) {
      if (records
          .history(read, day)
          .filter(history -> call.hasHistoryOf(manifest, input.flag(), history.days()))
          .isEmpty()) {
        raise(Need.REBUILD, read.name() + " has changed on or before this day");
      }
    } else if (!survey.isShared(read)) {
      raise(
          Need.REBUILD,
          input.daysBefore() == 0
              ? read.name() + " was rebuilt after " + step.name() + " read it"
              : readsEarlier(input) + ", which was rebuilt");
    } else if (call.hasLineageOf(manifest) || survey.isShared(step)) {
      raise(Need.REFRESH, "the undated input " + read.name() + " changed");
    } else {
      raise(Need.REBUILD, "the step " + read.name() + " changed, or one before it");
    }
  }

  private void compareAppliedDay() throws IOException {
    String applied = records.history(step, day).orElseThrow().identities().get(day);
    for (Source source : step.inputs()) {
      String path = pipeline.path(source).render(day, records.warehouse());
      Optional<String> identity = records.freshness().identityOf(Input.Form.TABLE, path);
      if (identity.isEmpty()) {
        purged = path + " is gone";
      } else if (!identity.get().equals(applied)) {
        raise(Need.REBUILD, path + " changed");
      }
    }
  }

  private void findAwaited() throws IOException {
    for (StepInput input : step.stepInputs()) {
      if (!isOnOrAfterFirstDay(input)) {
        continue;
      }
      LocalDate read = day.minusDays(input.daysBefore());
      StepStatus above = survey.known(pipeline.step(input.step()), read);
      if (input.daysBefore() == 0) {
        above.awaitedFlag().ifPresent(flag -> awaitedFlag = flag);
        awaitedDays.addAll(above.awaitedDays());
      } else if (above.need() == Need.BUILD) {
        awaitedDays.add(read);
      }
    }
    for (FileInput input : step.fileInputs()) {
      if (awaitedFlag == null && input.isDated() && !records.exists(input.ready(day))) {
        awaitedFlag = input.ready(day);
      }
    }
  }

  private void raise(Need found, String why) {
    if (found.compareTo(need) > 0) {
      need = found;
      cause = why;
    }
  }

  private boolean isOnOrAfterFirstDay(StepInput input) {
    return !day.minusDays(input.daysBefore()).isBefore(pipeline.schedule().firstDay());
  }

  private String readsEarlier(StepInput input) {
    return step.name() + " reads " + input.step() + " of " + day.minusDays(input.daysBefore());
  }

  private Source source(String flag) {
    return step.inputs().stream()
        .filter(input -> input.flag().equals(flag))
        .findFirst()
        .orElseThrow();
  }
}
