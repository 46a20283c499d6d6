package io.tenon.jobs.job;

import io.tenon.jobs.publish.Publication;
import io.tenon.jobs.table.Manifest;
import io.tenon.jobs.table.Published;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * Compares published outputs with the calls that would make them now, planning nothing and opening
 * no data file. Each input is looked at once, so one instance is one moment's view.
 */
public final class Freshness {
  private final Configuration configuration;
  private final Consumer<String> warnings;
  private final Map<JobInput, InputVersion> versions = new HashMap<>();

  public Freshness(Configuration configuration) {
    this(configuration, warning -> {});
  }

  Freshness(Configuration configuration, Consumer<String> warnings) {
    this.configuration = configuration;
    this.warnings = warnings;
  }

  /** Every reason why {@code published} is not up to date. None means that the call is skipped. */
  public List<Difference> differences(JobCall call, Published published) throws IOException {
    Manifest manifest = published.manifest();
    if (!manifest.job().equals(call.name())) {
      String text = "the job changed from " + manifest.job() + " to " + call.name();
      return List.of(new Difference(Difference.Kind.JOB, "", text));
    }
    List<Difference> found = new ArrayList<>();
    Set<String> flags = new TreeSet<>(manifest.options().keySet());
    flags.addAll(call.options().keySet());
    for (String flag : flags) {
      if (!Objects.equals(manifest.options().get(flag), call.options().get(flag))) {
        found.add(optionChanged(flag));
      }
    }
    Map<String, String> recorded = new TreeMap<>();
    manifest.inputs().forEach(input -> recorded.put(input.flag(), input.identity()));
    for (JobInput input : call.inputs()) {
      compare(input, recorded.remove(input.flag())).ifPresent(found::add);
    }
    recorded.keySet().forEach(flag -> found.add(optionChanged(flag)));
    Optional<String> damage = published.damage();
    if (damage.isPresent() || !published.entries().containsKey(Publication.SUCCESS)) {
      String text = damage.orElse(Publication.SUCCESS + " is missing");
      found.add(new Difference(Difference.Kind.FILES, "", text));
    }
    return found;
  }

  /** What a manifest would now record of the input at {@code path}. Empty if it has no files. */
  public Optional<String> identityOf(Input.Form form, String path) throws IOException {
    InputVersion version = version(new JobInput("", form, path));
    return version.isGone() ? Optional.empty() : Optional.of(version.identity());
  }

  InputVersion version(JobInput input) throws IOException {
    InputVersion version = versions.get(input);
    if (version == null) {
      version = InputVersion.of(configuration, input, warnings);
      versions.put(input, version);
    }
    return version;
  }

  private Optional<Difference> compare(JobInput input, @Nullable String recorded)
      throws IOException {
    String flag = input.flag();
    if (recorded == null) {
      return Optional.of(optionChanged(flag));
    }
    if (input.isOutside()) {
      String text = input.path() + " may have changed";
      return Optional.of(new Difference(Difference.Kind.OUTSIDE, flag, text));
    }
    if (version(input).identity().equals(recorded)) {
      return Optional.empty();
    }
    if (version(input).isGone()) {
      return Optional.of(
          new Difference(Difference.Kind.INPUT_GONE, flag, input.path() + " is gone"));
    }
    Difference.Kind kind =
        input.form() == Input.Form.SCHEMA ? Difference.Kind.OPTION : Difference.Kind.INPUT;
    return Optional.of(new Difference(kind, flag, input.path() + " changed"));
  }

  private static Difference optionChanged(String flag) {
    return new Difference(Difference.Kind.OPTION, flag, "the option " + flag + " changed");
  }
}
