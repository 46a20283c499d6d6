package io.tenon.compiler.model;

import static java.util.Objects.requireNonNull;

import io.tenon.jobs.Jobs;
import io.tenon.jobs.job.CommandOnly;
import io.tenon.jobs.job.Input;
import io.tenon.jobs.job.TableJob;
import java.lang.reflect.Field;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** The keys that a step may give its job. They are the job's flags, read from its own class. */
public final class JobKeys {
  /** The key for {@code -D}. */
  public static final String PROPERTIES = "properties";

  /** Flags that the pipeline or its run supplies. */
  private static final Set<String> SUPPLIED =
      Set.of("out", "explain", "force", "allow-vanished", "day", "from", "to");

  private final Map<String, OptionSpec> options = new LinkedHashMap<>();

  private final boolean usesSql;

  public JobKeys(String job) {
    TableJob model = Jobs.create(job);
    usesSql = model.usesSql();
    for (OptionSpec option : CommandSpec.forAnnotatedObject(model).options()) {
      String key = key(option.longestName());
      boolean commandOnly =
          option.userObject() instanceof Field field
              && field.isAnnotationPresent(CommandOnly.class);
      if (!SUPPLIED.contains(key) && !commandOnly && !option.usageHelp() && !option.versionHelp()) {
        options.put(key, option);
      }
    }
  }

  public static String key(String flag) {
    return flag.equals("-D") ? PROPERTIES : flag.replaceFirst("^--", "");
  }

  static String flag(String key) {
    return key.equals(PROPERTIES) ? "-D" : "--" + key;
  }

  public Set<String> all() {
    return options.keySet();
  }

  boolean isRequired(String key) {
    return option(key).required();
  }

  public boolean isSwitch(String key) {
    return option(key).typeInfo().isBoolean();
  }

  public boolean repeats(String key) {
    return option(key).isMultiValue();
  }

  /** Whether each of its values is NAME=VALUE, so that a map can give them. */
  public boolean takesPairs(String key) {
    return option(key).typeInfo().isMap();
  }

  boolean usesSql() {
    return usesSql;
  }

  /** What the key reads, if it is an input. */
  public Optional<Input.Form> form(String key) {
    return option(key).userObject() instanceof Field field
        ? Optional.ofNullable(field.getAnnotation(Input.class)).map(Input::value)
        : Optional.empty();
  }

  private OptionSpec option(String key) {
    return requireNonNull(options.get(key));
  }
}
