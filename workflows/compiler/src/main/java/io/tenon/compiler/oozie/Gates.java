package io.tenon.compiler.oozie;

import io.tenon.compiler.model.FileInput;
import io.tenon.compiler.model.Link;
import io.tenon.compiler.model.Pipeline;
import io.tenon.compiler.model.Schedule;
import io.tenon.compiler.model.Source;
import io.tenon.compiler.model.Step;
import io.tenon.compiler.model.StepInput;
import io.tenon.compiler.model.Template;
import io.tenon.compiler.model.UsedInput;
import io.tenon.jobs.period.Period;
import io.tenon.jobs.period.Placeholder;
import io.tenon.jobs.period.Selection;
import io.tenon.jobs.period.Window;
import io.tenon.jobs.publish.Publication;
import io.tenon.jobs.step.Settled;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/** Finds what the periods of a pipeline wait for, under one of its coordinators. */
final class Gates {
  private static final Template SUCCESS = Template.of("/" + Publication.SUCCESS);

  private final Pipeline pipeline;
  private final Schedule schedule;
  private final Expressions expressions;
  private final Consumer<String> warnings;
  private final List<Gate> gates = new ArrayList<>();

  private Gates(Pipeline pipeline, Expressions expressions, Consumer<String> warnings) {
    this.pipeline = pipeline;
    schedule = pipeline.schedule();
    this.expressions = expressions;
    this.warnings = warnings;
  }

  /** What Oozie cannot wait for is told to {@code warnings}. */
  static List<Gate> of(
      Pipeline pipeline, boolean backfill, Expressions expressions, Consumer<String> warnings) {
    Gates found = new Gates(pipeline, expressions, warnings);
    for (Step step : pipeline.steps()) {
      for (Source source : step.inputs()) {
        if (source instanceof FileInput input && input.readyFlag() != null) {
          found.add(
              step,
              input.readyFlag(),
              input.selection(pipeline.schedule().timeline()),
              Instances::awaited);
        } else if (source instanceof UsedInput) {
          found.addUsed(step, pipeline.link(source).orElseThrow());
        } else if (source instanceof StepInput) {
          found.addOwn(step, pipeline.link(source).orElseThrow(), backfill);
        }
      }
    }
    return List.copyOf(found.gates);
  }

  /** Only what keeps a backfill's own periods in order. */
  static List<Gate> ofEarlierPeriods(Pipeline pipeline, Expressions expressions) {
    Gates found = new Gates(pipeline, expressions, told -> {});
    for (Step step : pipeline.steps()) {
      step.stepInputs()
          .forEach(input -> found.addOwn(step, pipeline.link(input).orElseThrow(), true));
    }
    return List.copyOf(found.gates);
  }

  /**
   * The first instance of the flags that keep a backfill in order, if it starts with {@code first}.
   */
  static String firstSettled(Schedule schedule, Period first) {
    Selection flags = settled(schedule, Window.SAME);
    return new Instances(schedule, flags).initial(flags.last(first));
  }

  private void addUsed(Step step, Link link) {
    Pipeline other = link.pipeline();
    // A history has no flag for a day, so the nearest is that of its input.
    Optional<Step> flagged =
        link.step().isHistory()
            ? other.links(link.step()).stream().map(Link::step).findFirst()
            : Optional.of(link.step());
    if (flagged.isPresent() && other.isPartitioned(flagged.get())) {
      add(step, other.output(flagged.get(), 0).then(SUCCESS), link.selection(), Instances::awaited);
    }
  }

  private void addOwn(Step step, Link link, boolean backfill) {
    Window window = link.selection().window();
    // A run that looks back builds the earlier periods itself, and must start even if one is
    // missing.
    if (window.holdsEarlier() && (backfill || schedule.lookback() == 0)) {
      add(
          step,
          pipeline.output(link.step(), 0).then(SUCCESS),
          link.selection(),
          Instances::awaitedEarlier);
    }
    if (backfill && (window.holdsEarlier() || step.isHistory())) {
      Template flag =
          Template.of(
              new Template.Warehouse(),
              new Template.Text(
                  "/" + pipeline.name() + "/" + Settled.FOLDER + "/" + link.step().name() + "/"),
              new Template.Time(Placeholder.of(schedule.grain())));
      Instances instances = new Instances(schedule, settled(schedule, window));
      // What reads back without end waits for the period before, which has done the same.
      Gate.Awaited awaited =
          step.isHistory() || window.toDate() != null
              ? instances.awaitedBefore(Coordinator.HISTORY_REACH)
              : instances.awaitedEarlier();
      add(
          step,
          dataset(
              expressions.dataset(flag, schedule.grain()).orElseThrow(),
              instances,
              "${" + Coordinator.HISTORY_START + "}"),
          awaited);
    }
  }

  private void add(
      Step step, Template flag, Selection selection, Function<Instances, Gate.Awaited> awaited) {
    Optional<String> uri = expressions.dataset(flag, selection.source().grain());
    if (uri.isEmpty()) {
      warnings.accept(
          "Oozie cannot wait for %s: it knows no glob, and no pattern but of years, months, days and hours in digits. A run that finds it missing fails. Give step %s another 'ready' flag."
              .formatted(flag.show(), step.name()));
      return;
    }
    Instances instances = new Instances(schedule, selection);
    add(step, dataset(uri.get(), instances, instances.initial()), awaited.apply(instances));
  }

  private void add(Step step, Gate.Dataset dataset, Gate.Awaited awaited) {
    if (!awaited.instances().isEmpty()
        && gates.stream()
            .noneMatch(gate -> gate.dataset().equals(dataset) && gate.awaited().equals(awaited))) {
      gates.add(
          new Gate(
              "in_" + (gates.size() + 1) + "_" + step.name().replace('-', '_'), dataset, awaited));
    }
  }

  private static Selection settled(Schedule schedule, Window window) {
    return new Selection(schedule.timeline(), window, Settled.names(schedule.timeline()));
  }

  private static Gate.Dataset dataset(String uri, Instances instances, String initial) {
    int slash = uri.lastIndexOf('/');
    boolean file = uri.substring(slash + 1).matches("[\\w.-]+");
    return new Gate.Dataset(
        file ? uri.substring(0, slash) : uri,
        file ? uri.substring(slash + 1) : "",
        instances.grid(),
        instances.zone(),
        initial);
  }
}
