package io.tenon.compiler.oozie;

import io.tenon.compiler.model.FileInput;
import io.tenon.compiler.model.Pipeline;
import io.tenon.compiler.model.Source;
import io.tenon.compiler.model.Step;
import io.tenon.compiler.model.StepInput;
import io.tenon.compiler.model.Template;
import io.tenon.jobs.job.Input;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * A dataset that a coordinator waits for before it builds a day.
 *
 * @param flag the file within the dataset's folder, or the empty text if the folder is enough
 * @param backfillOnly whether the nightly run goes on without it
 */
public record Gate(String name, String uri, String flag, int daysBefore, boolean backfillOnly) {
  /** What the days of {@code pipeline} wait for. What Oozie cannot wait for is told instead. */
  static List<Gate> of(Pipeline pipeline, Expressions expressions, Consumer<String> warnings) {
    Map<String, Gate> gates = new LinkedHashMap<>();
    for (Step step : pipeline.steps()) {
      for (Source source : step.inputs()) {
        boolean history = source.form() == Input.Form.DATED_TABLES;
        Template path;
        int daysBefore = 0;
        if (source instanceof StepInput input && (history || input.daysBefore() > 0)) {
          // History must have seen the day before. A night with no input must not stop the next.
          daysBefore = history ? 1 : input.daysBefore();
          path = pipeline.output(pipeline.step(input.step()), 0).then(Template.of("/_SUCCESS"));
        } else if (source instanceof FileInput input && input.readyFlag() != null) {
          path = input.readyFlag();
        } else {
          continue;
        }
        Optional<String> uri = expressions.dataset(path);
        if (uri.isEmpty()) {
          warnings.accept(
              "Oozie cannot wait for %s: it knows no glob, and no day pattern but yyyy, MM and dd. A run that finds it missing fails. Give step %s another 'ready' flag."
                  .formatted(path.show(), step.name()));
          continue;
        }
        String name = "in_" + (gates.size() + 1) + "_" + step.name().replace('-', '_');
        Gate gate = split(name, uri.get(), daysBefore, history && daysBefore > 0);
        gates.merge(
            uri.get() + "@" + daysBefore,
            gate,
            (first, second) -> first.backfillOnly() ? second : first);
      }
    }
    return List.copyOf(gates.values());
  }

  private static Gate split(String name, String uri, int daysBefore, boolean backfillOnly) {
    int slash = uri.lastIndexOf('/');
    String last = uri.substring(slash + 1);
    return last.matches("[\\w.-]+")
        ? new Gate(name, uri.substring(0, slash), last, daysBefore, backfillOnly)
        : new Gate(name, uri, "", daysBefore, backfillOnly);
  }
}
