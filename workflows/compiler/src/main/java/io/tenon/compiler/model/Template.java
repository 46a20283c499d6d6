package io.tenon.compiler.model;

import io.tenon.jobs.job.Input;
import io.tenon.jobs.period.Grain;
import io.tenon.jobs.period.Period;
import io.tenon.jobs.period.Placeholder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Text with holes for the period and for places that differ between one machine and another. */
public record Template(List<Part> parts) {
  private static final Pattern PLACEHOLDER = Pattern.compile("(?<!\\$)\\{[A-Za-z_][^{}]*}");

  /** A piece of a template. */
  public sealed interface Part {}

  /** Text that stays as it is. */
  public record Text(String text) implements Part {}

  /** The period being built, or one before it. */
  public record Time(Placeholder placeholder) implements Part {}

  /** The warehouse folder. */
  public record Warehouse() implements Part {}

  /** A schema or a query file on this machine, which travels with the workflow. */
  public record ShippedFile(Input.Form form, String path, String content) implements Part {}

  /**
   * The folder at which a path starts.
   *
   * @param name the parameter that gave it, or {@link #PIPELINE_FOLDER}
   * @param relative the way there from the pipeline's folder, if that is how it was given
   */
  public record Root(String name, String path, @Nullable String relative) implements Part {
    public static final String PIPELINE_FOLDER = "pipelineFolder";
  }

  public Template {
    List<Part> merged = new ArrayList<>();
    StringBuilder run = new StringBuilder();
    for (Part part : parts) {
      if (part instanceof Text text) {
        run.append(text.text());
      } else {
        merged.addAll(List.of(new Text(run.toString()), part));
        run.setLength(0);
      }
    }
    merged.add(new Text(run.toString()));
    merged.removeIf(new Text("")::equals);
    parts = List.copyOf(merged);
  }

  public static Template of(Part... parts) {
    return new Template(List.of(parts));
  }

  public static Template of(String text) {
    return of(new Text(text));
  }

  /** How a pipeline file writes {@code text}, so that no param is filled into it. */
  public static String literal(String text) {
    return PLACEHOLDER.matcher(text).replaceAll("{$0}");
  }

  public Template then(Template rest) {
    return new Template(Stream.concat(parts.stream(), rest.parts.stream()).toList());
  }

  public boolean isDated() {
    return finest().isPresent();
  }

  /** The finest grain that it names. */
  public Optional<Grain> finest() {
    return parts.stream()
        .filter(Time.class::isInstance)
        .map(part -> ((Time) part).placeholder().grain())
        .min(Comparator.naturalOrder());
  }

  /** The text for one period. */
  public String render(Period period, String warehouse) {
    return render(placeholder -> placeholder.render(period), text -> text, warehouse);
  }

  /** The text with each placeholder in one form, and all else in another. */
  String render(
      Function<Placeholder, String> times, UnaryOperator<String> texts, String warehouse) {
    StringBuilder all = new StringBuilder();
    for (Part part : parts) {
      if (part instanceof Text text) {
        all.append(texts.apply(text.text()));
      } else if (part instanceof Time time) {
        all.append(times.apply(time.placeholder()));
      } else if (part instanceof Root root) {
        all.append(texts.apply(root.path()));
      } else if (part instanceof ShippedFile file) {
        all.append(texts.apply(file.path()));
      } else {
        all.append(texts.apply(warehouse));
      }
    }
    return all.toString();
  }

  /** The same template with its placeholders left as text, such as {@code {day}}. */
  Template undated() {
    return new Template(
        parts.stream()
            .map(part -> part instanceof Time time ? new Text(time.placeholder().toString()) : part)
            .toList());
  }

  /** The text with its placeholders left in it. */
  public String show() {
    return show("{warehouse}");
  }

  public String show(String warehouse) {
    return render(Placeholder::toString, text -> text, warehouse);
  }
}
